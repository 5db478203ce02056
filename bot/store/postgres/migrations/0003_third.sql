-- Long work for one process alone holds a row here, which expires if that process dies.
CREATE TABLE leases (
    name TEXT PRIMARY KEY,
    holder TEXT NOT NULL,
    until DOUBLE PRECISION NOT NULL
);

-- The other tables are SQLite's, whose migration explains each column.

ALTER TABLE players ADD COLUMN hands_dealt BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN soft_round BIGINT;
ALTER TABLE players ADD COLUMN first_bet_round BIGINT;
ALTER TABLE players ADD COLUMN tips TEXT NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN tip_hand BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN lost_streak BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN last_table_round BIGINT NOT NULL DEFAULT 0;
UPDATE players SET
    first_bet_round = CASE WHEN has_bet THEN 0 END,
    hands_dealt = (
        SELECT coalesce(sum(wins + draws + losses), 0) FROM tallies
        WHERE tallies.server = players.server AND tallies."user" = players."user"),
    last_table_round = (
        SELECT coalesce(max(round), 0) FROM seats JOIN rounds ON rounds.id = seats.round
        WHERE seats.server = players.server AND seats."user" = players."user" AND table_id IS NOT NULL),
    has_bet = has_bet OR EXISTS (
        SELECT 1 FROM ledger WHERE ledger.server = players.server AND ledger."user" = players."user"
            AND reason = 'prize' AND amount > 0);
CREATE INDEX banned_players ON players (server) WHERE banned;

ALTER TABLE tables DROP COLUMN staked;

ALTER TABLE servers ADD COLUMN earliest_day BIGINT NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN moderator_role BIGINT;
ALTER TABLE servers ADD COLUMN settled_week BIGINT NOT NULL DEFAULT 0;

CREATE TABLE week_winners (
    server BIGINT NOT NULL,
    "user" BIGINT NOT NULL,
    week BIGINT NOT NULL,
    place BIGINT NOT NULL,
    score BIGINT NOT NULL,
    PRIMARY KEY (server, "user", week),
    FOREIGN KEY (server, "user") REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
);
CREATE INDEX winners_by_week ON week_winners (week, server);

ALTER TABLE announcements ADD COLUMN puzzle BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE announcements ADD COLUMN day BIGINT NOT NULL DEFAULT 0;
ALTER TABLE announcements ADD COLUMN refusal BIGINT;
ALTER TABLE announcements ADD COLUMN due_at DOUBLE PRECISION;
UPDATE announcements SET due_at = ((week + 2) * 7 - 3) * 86400;
ALTER TABLE announcements DROP COLUMN tried_at;

CREATE TABLE puzzle_tries (
    "user" BIGINT NOT NULL,
    day BIGINT NOT NULL,
    answers TEXT NOT NULL,
    ranked BOOLEAN NOT NULL,
    shared_by BIGINT,
    run BIGINT NOT NULL,
    PRIMARY KEY ("user", day)
);
INSERT INTO puzzle_tries SELECT
    "user", day, answers, ranked, shared_by, CASE day - finished_day WHEN 0 THEN run WHEN 1 THEN run + 1 ELSE 1 END
FROM students WHERE day > 0;

CREATE TABLE puzzle_scores (
    server BIGINT NOT NULL,
    "user" BIGINT NOT NULL,
    day BIGINT NOT NULL,
    score BIGINT NOT NULL,
    tiebreak BIGINT NOT NULL,
    PRIMARY KEY (server, "user", day),
    FOREIGN KEY (server, "user") REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
);
CREATE INDEX puzzle_scores_by_day ON puzzle_scores (day, server);
INSERT INTO puzzle_scores SELECT players.server, players."user", day, 0, 0
FROM students JOIN players ON players."user" = students."user"
WHERE students.servers::jsonb @> to_jsonb(players.server);

CREATE TABLE practice (
    "user" BIGINT PRIMARY KEY,
    state TEXT NOT NULL
);
INSERT INTO practice SELECT "user", json_build_object('missed', missed::json, 'question', practice_question, 'answer', practice_answer)::text
FROM students;
DROP TABLE students;

CREATE TABLE tournaments (
    id BIGINT PRIMARY KEY,
    server BIGINT NOT NULL,
    channel BIGINT NOT NULL,
    locale TEXT NOT NULL,
    rules TEXT NOT NULL,
    hands BIGINT NOT NULL,
    prize BIGINT NOT NULL,
    role BIGINT,
    ends_at DOUBLE PRECISION NOT NULL,
    due_at DOUBLE PRECISION,
    state TEXT NOT NULL,
    ended_by BIGINT,
    share BIGINT,
    message BIGINT,
    version BIGINT NOT NULL
);
CREATE INDEX tournaments_by_server ON tournaments (server, id);

CREATE TABLE entries (
    server BIGINT NOT NULL,
    "user" BIGINT NOT NULL,
    tournament BIGINT NOT NULL,
    stack BIGINT NOT NULL CHECK (stack >= 0),
    hands BIGINT NOT NULL,
    latest_round BIGINT,
    playing BOOLEAN NOT NULL,
    done BOOLEAN NOT NULL,
    ended_on_deal BIGINT NOT NULL,
    place BIGINT,
    paid BOOLEAN NOT NULL,
    PRIMARY KEY (server, "user", tournament),
    FOREIGN KEY (server, "user") REFERENCES players ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED
);
CREATE INDEX entries_by_tournament ON entries (tournament, place);

CREATE TABLE forgotten_entries (
    tournament BIGINT NOT NULL,
    user_hash BYTEA NOT NULL,
    server BIGINT NOT NULL,
    PRIMARY KEY (tournament, user_hash)
);

ALTER TABLE rounds ADD COLUMN tournament BIGINT;

CREATE TABLE admin_log (
    id BIGINT PRIMARY KEY,
    server BIGINT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    admin BIGINT NOT NULL,
    deed TEXT NOT NULL,
    "user" BIGINT,
    details TEXT NOT NULL
);
CREATE INDEX log_by_server ON admin_log (server, id);
CREATE INDEX log_by_user ON admin_log ("user") WHERE "user" > 0;
CREATE INDEX log_by_age ON admin_log (at);
