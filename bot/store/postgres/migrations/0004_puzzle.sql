ALTER TABLE puzzle_tries ADD COLUMN answer_event BIGINT NOT NULL DEFAULT 0;
ALTER TABLE puzzle_scores ADD COLUMN answer_event BIGINT NOT NULL DEFAULT 0;
ALTER TABLE week_scores ADD COLUMN answer_event BIGINT NOT NULL DEFAULT 0;
DROP INDEX week_board;
CREATE INDEX week_board ON week_scores (server, board, week, score DESC, tiebreak, answer_event, "user", banned)
    WHERE score > 0 AND NOT banned;

CREATE TABLE forgotten_tries (
    user_hash BYTEA NOT NULL,
    day BIGINT NOT NULL,
    until DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (user_hash, day)
);
INSERT INTO forgotten_tries SELECT user_hash, day, day * 86400 + 37 * 3600 FROM forgotten JOIN puzzles
    ON until - 86400 BETWEEN day * 86400 - 14 * 3600 AND day * 86400 + 37 * 3600;
