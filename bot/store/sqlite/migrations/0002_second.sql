-- What must happen only once leaves a receipt, under the id of the interaction that asked for it.
ALTER TABLE confirmations RENAME TO receipts;
ALTER TABLE receipts ADD COLUMN outcome INTEGER NOT NULL DEFAULT 0;

ALTER TABLE tables ADD COLUMN locale TEXT NOT NULL DEFAULT 'en-US';

ALTER TABLE players ADD COLUMN dealt_from INTEGER;  -- The round whose button dealt their latest.
ALTER TABLE players ADD COLUMN banned INTEGER NOT NULL DEFAULT 0;  -- Repeats `bans`, for the boards' indexes.
ALTER TABLE players ADD COLUMN week INTEGER NOT NULL DEFAULT 0;  -- The one that the next two are for.
ALTER TABLE players ADD COLUMN week_streak INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN week_best INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN climb_round INTEGER;  -- The last that took them up the week's top five.
ALTER TABLE players ADD COLUMN climb_place INTEGER;
DROP INDEX streak_board;
DROP INDEX chips_board;
CREATE INDEX streak_board ON players (server, best DESC, best_event) WHERE best > 0 AND NOT banned;
CREATE INDEX chips_board ON players (server, chips DESC, chips_event) WHERE has_bet AND NOT banned;

-- Chips won less chips lost, in finished rounds.
ALTER TABLE tallies ADD COLUMN net INTEGER NOT NULL DEFAULT 0;
UPDATE tallies SET net = (
    SELECT coalesce(sum(amount), 0) FROM ledger
    WHERE ledger.server = tallies.server AND ledger.user = tallies.user AND ledger.round IS NOT NULL
        AND NOT EXISTS (SELECT 1 FROM rounds WHERE id = ledger.round AND ended_at IS NULL)
) WHERE casino;

-- The boards that start afresh each week. Of equal scores, the lower tiebreak is ahead.
CREATE TABLE week_scores (
    server INTEGER NOT NULL,
    user INTEGER NOT NULL,
    board TEXT NOT NULL,
    week INTEGER NOT NULL,
    score INTEGER NOT NULL,
    tiebreak INTEGER NOT NULL,
    banned INTEGER NOT NULL,
    PRIMARY KEY (server, user, board, week),
    FOREIGN KEY (server, user) REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
CREATE INDEX week_board ON week_scores (server, board, week, score DESC, tiebreak) WHERE score > 0 AND NOT banned;
CREATE INDEX week_scores_by_age ON week_scores (week);

CREATE TABLE puzzles (
    day INTEGER PRIMARY KEY,
    questions TEXT NOT NULL  -- JSON: each position's cards, and the value of each move.
) STRICT;

-- One row for each user of the puzzle or the practice, across all servers.
CREATE TABLE students (
    user INTEGER PRIMARY KEY,
    day INTEGER NOT NULL,        -- Of their latest try at the puzzle.
    answers TEXT NOT NULL,       -- JSON
    servers TEXT NOT NULL,       -- JSON: those on whose boards the try counts.
    ranked INTEGER NOT NULL,
    shared_by INTEGER,           -- The interaction that shared the try.
    finished_day INTEGER NOT NULL,
    run INTEGER NOT NULL,        -- Puzzles finished on days in a row, up to finished_day.
    missed TEXT NOT NULL,        -- JSON: the last positions that they got wrong.
    practice_question INTEGER NOT NULL,
    practice_answer TEXT
) STRICT;

-- A user is a keyed hash here, since a ban outlasts /forgetme.
CREATE TABLE bans (
    server INTEGER NOT NULL,
    user_hash BLOB NOT NULL,
    PRIMARY KEY (server, user_hash)
) STRICT, WITHOUT ROWID;

CREATE TABLE announcements (
    server INTEGER PRIMARY KEY,
    channel INTEGER NOT NULL,
    locale TEXT NOT NULL,
    week INTEGER NOT NULL,     -- The last that was announced, or that ended before they were turned on.
    tried_at REAL NOT NULL     -- When a process last began to post.
) STRICT;

-- The time by which old data was last pruned, which a wrong clock must not move far.
ALTER TABLE house ADD COLUMN pruned_at REAL;
UPDATE house SET pruned_at = (SELECT max(ended_at) FROM rounds WHERE ended_at IS NOT NULL);
