CREATE TABLE weekly_tournaments (
    server BIGINT PRIMARY KEY,
    channel BIGINT,
    locale TEXT NOT NULL,
    started_week BIGINT NOT NULL,
    skipped_week BIGINT NOT NULL,
    refusal BIGINT,
    due_at DOUBLE PRECISION
);

ALTER TABLE tournaments ADD COLUMN weekly BOOLEAN NOT NULL DEFAULT FALSE, ADD COLUMN week BIGINT,
    ADD COLUMN refusal BIGINT, ADD COLUMN refused_at DOUBLE PRECISION,
    ADD COLUMN pruned BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE tournaments SET week = (CAST(floor(ends_at - 1) AS BIGINT) / 86400 + 3) / 7 WHERE state = 'ended';
DROP INDEX tournaments_by_server;
CREATE INDEX tournaments_by_server ON tournaments (server, ends_at, id);
CREATE INDEX unfinished_tournaments ON tournaments (server) WHERE due_at IS NOT NULL;
ALTER TABLE entries ADD COLUMN cut_short BOOLEAN NOT NULL DEFAULT FALSE;

ALTER TABLE servers ADD COLUMN posts_on BOOLEAN NOT NULL DEFAULT FALSE, ADD COLUMN played_day BIGINT,
    ADD COLUMN weekly_ends_at DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN known_weekly_end DOUBLE PRECISION NOT NULL DEFAULT 0;
INSERT INTO servers (id, settings, posts_on) SELECT server, '{}', TRUE FROM announcements WHERE refusal IS NULL
ON CONFLICT (id) DO UPDATE SET posts_on = TRUE;
ALTER TABLE announcements ADD COLUMN pings BOOLEAN NOT NULL DEFAULT false;
