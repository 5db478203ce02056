-- The first hands, and the tips that follow them.
ALTER TABLE players ADD COLUMN hands_dealt INTEGER NOT NULL DEFAULT 0;  -- Solo.
ALTER TABLE players ADD COLUMN soft_round INTEGER;  -- The round in which "soft" was explained to them.
ALTER TABLE players ADD COLUMN first_bet_round INTEGER;  -- Likewise for the casino's moves.
ALTER TABLE players ADD COLUMN tips TEXT NOT NULL DEFAULT '';  -- Those that they have met, with spaces between.
ALTER TABLE players ADD COLUMN tip_hand INTEGER NOT NULL DEFAULT 0;  -- hands_dealt at the latest of them.
ALTER TABLE players ADD COLUMN lost_streak INTEGER NOT NULL DEFAULT 0;  -- What their latest hand ended.
ALTER TABLE players ADD COLUMN last_table_round INTEGER NOT NULL DEFAULT 0;
UPDATE players SET
    first_bet_round = CASE WHEN has_bet THEN 0 END,
    hands_dealt = (
        SELECT coalesce(sum(wins + draws + losses), 0) FROM tallies
        WHERE tallies.server = players.server AND tallies."user" = players."user"),
    last_table_round = (
        SELECT coalesce(max(round), 0) FROM seats JOIN rounds ON rounds.id = seats.round
        WHERE seats.server = players.server AND seats."user" = players."user" AND table_id IS NOT NULL),
    -- A prize puts its winner on the chips board, as a bet does.
    has_bet = has_bet OR EXISTS (
        SELECT 1 FROM ledger WHERE ledger.server = players.server AND ledger."user" = players."user"
            AND reason = 'prize' AND amount > 0);
CREATE INDEX banned_players ON players (server) WHERE banned;

ALTER TABLE tables DROP COLUMN staked;

ALTER TABLE servers ADD COLUMN earliest_day INTEGER NOT NULL DEFAULT 0;  -- Its date when its time zone last changed.
ALTER TABLE servers ADD COLUMN moderator_role INTEGER;
ALTER TABLE servers ADD COLUMN settled_week INTEGER NOT NULL DEFAULT 0;  -- The last that week_winners has.

-- The top five streaks of each ended week, as they stood at its end.
CREATE TABLE week_winners (
    server INTEGER NOT NULL,
    "user" INTEGER NOT NULL,
    week INTEGER NOT NULL,
    place INTEGER NOT NULL,
    score INTEGER NOT NULL,
    PRIMARY KEY (server, "user", week),
    FOREIGN KEY (server, "user") REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
CREATE INDEX winners_by_week ON week_winners (week, server);

ALTER TABLE announcements ADD COLUMN puzzle INTEGER NOT NULL DEFAULT 0;  -- Whether each day's scores are posted.
ALTER TABLE announcements ADD COLUMN day INTEGER NOT NULL DEFAULT 0;  -- The last day that needs no post.
ALTER TABLE announcements ADD COLUMN refusal INTEGER;  -- Discord's code, if a refusal has turned the posts off.
ALTER TABLE announcements ADD COLUMN due_at REAL;  -- When to look for something to post.
UPDATE announcements SET due_at = ((week + 2) * 7 - 3) * 86400;
ALTER TABLE announcements DROP COLUMN tried_at;

-- A user's last three tries at the puzzle, across all servers.
CREATE TABLE puzzle_tries (
    "user" INTEGER NOT NULL,
    day INTEGER NOT NULL,
    answers TEXT NOT NULL,  -- JSON
    ranked INTEGER NOT NULL,
    shared_by INTEGER,  -- The interaction that shared it.
    run INTEGER NOT NULL,  -- How many puzzles in a row end with this one, once it is finished.
    PRIMARY KEY ("user", day)
) STRICT, WITHOUT ROWID;
INSERT INTO puzzle_tries SELECT
    "user", day, answers, ranked, shared_by, CASE day - finished_day WHEN 0 THEN run WHEN 1 THEN run + 1 ELSE 1 END
FROM students WHERE day > 0;

-- A try's score, in each server where it counts.
CREATE TABLE puzzle_scores (
    server INTEGER NOT NULL,
    "user" INTEGER NOT NULL,
    day INTEGER NOT NULL,
    score INTEGER NOT NULL,
    tiebreak INTEGER NOT NULL,
    PRIMARY KEY (server, "user", day),
    FOREIGN KEY (server, "user") REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
CREATE INDEX puzzle_scores_by_day ON puzzle_scores (day, server);
INSERT INTO puzzle_scores SELECT players.server, players."user", day, 0, 0
FROM students JOIN players ON players."user" = students."user"
WHERE players.server IN (SELECT value FROM json_each(students.servers));

CREATE TABLE practice (
    "user" INTEGER PRIMARY KEY,
    state TEXT NOT NULL  -- JSON: a PracticeState.
) STRICT;
INSERT INTO practice SELECT "user", json_object('missed', json(missed), 'question', practice_question, 'answer', practice_answer)
FROM students;
DROP TABLE students;

CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY,  -- The interaction that started it.
    server INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    locale TEXT NOT NULL,
    rules TEXT NOT NULL,  -- JSON
    hands INTEGER NOT NULL,
    prize INTEGER NOT NULL,
    role INTEGER,  -- Only its members may enter.
    ends_at REAL NOT NULL,
    due_at REAL,  -- When to settle it, or to post its result. NULL once that is done.
    state TEXT NOT NULL,
    ended_by INTEGER,  -- The admin who ended it early.
    share INTEGER,  -- What each winner gets. NULL until the entries have their places.
    message INTEGER,
    version INTEGER NOT NULL
) STRICT;
CREATE INDEX tournaments_by_server ON tournaments (server, id);

CREATE TABLE entries (
    server INTEGER NOT NULL,
    "user" INTEGER NOT NULL,
    tournament INTEGER NOT NULL,
    stack INTEGER NOT NULL CHECK (stack >= 0),
    hands INTEGER NOT NULL,  -- How many have been dealt.
    latest_round INTEGER,
    playing INTEGER NOT NULL,  -- Whether that round is open.
    done INTEGER NOT NULL,
    ended_on_deal INTEGER NOT NULL,  -- How many hands have ended on the deal.
    place INTEGER,  -- Set at the end.
    paid INTEGER NOT NULL,  -- Whether a winner has had their share.
    PRIMARY KEY (server, "user", tournament),
    FOREIGN KEY (server, "user") REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
CREATE INDEX entries_by_tournament ON entries (tournament, place);

-- Those who had an entry until they used /forgetme. Kept until the tournament ends.
CREATE TABLE forgotten_entries (
    tournament INTEGER NOT NULL,
    user_hash BLOB NOT NULL,
    server INTEGER NOT NULL,
    PRIMARY KEY (tournament, user_hash)
) STRICT, WITHOUT ROWID;

ALTER TABLE rounds ADD COLUMN tournament INTEGER;

-- What admins and moderators have done.
CREATE TABLE admin_log (
    id INTEGER PRIMARY KEY,  -- The interaction.
    server INTEGER NOT NULL,
    at REAL NOT NULL,
    admin INTEGER NOT NULL,
    deed TEXT NOT NULL,
    "user" INTEGER,  -- Whom it was about. 0 once they have been forgotten.
    details TEXT NOT NULL  -- JSON
) STRICT;
CREATE INDEX log_by_server ON admin_log (server, id);
CREATE INDEX log_by_user ON admin_log ("user") WHERE "user" > 0;
CREATE INDEX log_by_age ON admin_log (at);
