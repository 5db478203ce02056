-- What must happen only once leaves a receipt, under the id of the interaction that asked for it.
ALTER TABLE confirmations RENAME TO receipts;
ALTER TABLE receipts ADD COLUMN outcome INTEGER NOT NULL DEFAULT 0;

ALTER TABLE players ADD COLUMN dealt_from INTEGER;  -- The round whose button dealt their latest.
ALTER TABLE players ADD COLUMN banned INTEGER NOT NULL DEFAULT 0;  -- Repeats `bans`, for the boards' indexes.
ALTER TABLE players ADD COLUMN week INTEGER NOT NULL DEFAULT 0;  -- The one that the next two are for.
ALTER TABLE players ADD COLUMN week_streak INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN week_best INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN climb_round INTEGER;  -- The last that took them up the week's top five.
ALTER TABLE players ADD COLUMN climb_place INTEGER;
DROP INDEX streak_board;
DROP INDEX chips_board;
-- A board's index holds every column that counting a place reads, which makes that 15 times as quick.
CREATE INDEX streak_board ON players (server, best DESC, best_event, "user", banned)
    WHERE best > 0 AND NOT banned;
CREATE INDEX chips_board ON players (server, chips DESC, chips_event, "user", has_bet, banned)
    WHERE has_bet AND NOT banned;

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
CREATE INDEX week_board ON week_scores (server, board, week, score DESC, tiebreak, "user", banned)
    WHERE score > 0 AND NOT banned;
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

ALTER TABLE players ADD COLUMN last_bet INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN decided_deals INTEGER NOT NULL DEFAULT 0;  -- In a row, up to the latest.

-- A bet belongs to a seat, and no longer to the table.
CREATE TABLE new_tables (
    id INTEGER PRIMARY KEY,
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL UNIQUE,
    bet INTEGER NOT NULL,          -- The opening bet.
    locale TEXT NOT NULL,
    message INTEGER,
    round INTEGER,
    version INTEGER NOT NULL,
    seats TEXT NOT NULL,           -- JSON: [{user, bet, joined}, ...], in the order in which they were taken.
    notes TEXT NOT NULL,           -- JSON: [{user, event}, ...], since the last deal.
    staked INTEGER NOT NULL,
    dealing INTEGER NOT NULL,
    decided_deals INTEGER NOT NULL,
    timer INTEGER NOT NULL,        -- Grows each time that the table's time starts again.
    seconds INTEGER NOT NULL,      -- How long that time is.
    deadline REAL NOT NULL
) STRICT;
INSERT INTO new_tables SELECT
    id, server, channel, bet, 'en-US', message, round, version,
    (SELECT json_group_array(json_object('user', user, 'bet', tables.bet, 'joined', json(joined))) FROM (
        -- Those who staked in the last round keep their places, and must press Join.
        SELECT user, 'false' AS joined, position - 10 AS place FROM seats
        WHERE seats.round = tables.round AND (casino OR EXISTS (
                SELECT 1 FROM rounds WHERE rounds.id = tables.round AND ended_at IS NULL))
            AND user NOT IN (SELECT value FROM json_each(sitters))
            AND user NOT IN (SELECT value FROM json_each(absent))
        UNION ALL SELECT value, 'true', key FROM json_each(sitters)
        ORDER BY place)),
    (SELECT json_group_array(json_object('user', value, 'event', 'left')) FROM json_each(absent)),
    bet > 0, 0, 0, 0,
    CASE WHEN EXISTS (SELECT 1 FROM rounds WHERE rounds.id = tables.round AND ended_at IS NULL) THEN 30 ELSE 300 END,
    deadline
FROM tables;
DROP TABLE tables;
ALTER TABLE new_tables RENAME TO tables;
CREATE INDEX tables_by_server ON tables (server);

CREATE TABLE new_rounds (
    id INTEGER PRIMARY KEY,
    server INTEGER NOT NULL,
    table_id INTEGER,        -- NULL for a solo round.
    casino INTEGER NOT NULL,
    rules TEXT NOT NULL,     -- JSON
    hints INTEGER NOT NULL,
    secret BLOB NOT NULL,
    cut TEXT NOT NULL,
    bets TEXT NOT NULL,      -- JSON: one for each seat. 0 is for fun.
    moves TEXT NOT NULL,     -- JSON: [[move, chips to spare or null], ...]
    result TEXT,             -- JSON: cards, outcomes and payouts. NULL while the round is open.
    ended_at REAL
) STRICT;
INSERT INTO new_rounds SELECT
    id, server, table_id, bet > 0, rules, hints, secret, cut,
    '[' || bet || replace(substr('.....', 1, seats - 1), '.', ',' || bet) || ']',  -- The bet, once a seat.
    moves, result, ended_at
FROM rounds;
DROP TABLE rounds;
ALTER TABLE new_rounds RENAME TO rounds;
CREATE INDEX finished_rounds ON rounds (ended_at) WHERE ended_at IS NOT NULL;

-- A reset goes through a server's players in steps. This is what is left of each.
CREATE TABLE resets (
    id INTEGER PRIMARY KEY,  -- The interaction that confirmed it.
    server INTEGER NOT NULL,
    board TEXT NOT NULL,
    first_user INTEGER NOT NULL,
    last_user INTEGER NOT NULL
) STRICT;

-- The last day's resets of chips, which give chips even to someone who has just used /forgetme.
CREATE TABLE chip_resets (
    server INTEGER NOT NULL,
    user_hash BLOB NOT NULL,  -- Empty for everyone.
    until REAL NOT NULL,
    PRIMARY KEY (server, user_hash)
) STRICT, WITHOUT ROWID;
