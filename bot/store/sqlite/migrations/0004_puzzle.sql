-- Those who share a place in the puzzle are listed by the event of their last answer.
ALTER TABLE puzzle_tries ADD COLUMN answer_event INTEGER NOT NULL DEFAULT 0;
ALTER TABLE puzzle_scores ADD COLUMN answer_event INTEGER NOT NULL DEFAULT 0;
ALTER TABLE week_scores ADD COLUMN answer_event INTEGER NOT NULL DEFAULT 0;
DROP INDEX week_board;
CREATE INDEX week_board ON week_scores (server, board, week, score DESC, tiebreak, answer_event, "user", banned)
    WHERE score > 0 AND NOT banned;

-- The puzzles that someone had opened before they used /forgetme. Kept until each has closed everywhere.
CREATE TABLE forgotten_tries (
    user_hash BLOB NOT NULL,
    day INTEGER NOT NULL,
    until REAL NOT NULL,
    PRIMARY KEY (user_hash, day)
) STRICT, WITHOUT ROWID;
-- Someone who was forgotten in the last day may have opened any puzzle that was open then.
-- A puzzle is open somewhere from 14 hours before its day starts in UTC until 37 hours after.
INSERT INTO forgotten_tries SELECT user_hash, day, day * 86400 + 37 * 3600 FROM forgotten JOIN puzzles
    ON until - 86400 BETWEEN day * 86400 - 14 * 3600 AND day * 86400 + 37 * 3600;
