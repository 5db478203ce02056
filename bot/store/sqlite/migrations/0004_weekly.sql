-- A server has a row from the first time that it is set up.
CREATE TABLE weekly_tournaments (
    server INTEGER PRIMARY KEY,
    channel INTEGER,  -- NULL once an admin has stopped it.
    locale TEXT NOT NULL,
    started_week INTEGER NOT NULL,  -- The last week in which one started.
    skipped_week INTEGER NOT NULL,  -- The last week that went without one.
    refusal INTEGER,  -- Discord's code, if it refused the last opening post.
    due_at REAL  -- When to look whether one should start.
) STRICT;

ALTER TABLE tournaments ADD COLUMN weekly INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN week INTEGER;  -- The week whose post names its winners.
ALTER TABLE tournaments ADD COLUMN refusal INTEGER;  -- Discord's code, while it refuses the result's post.
ALTER TABLE tournaments ADD COLUMN refused_at REAL;  -- When Discord first did so.
ALTER TABLE tournaments ADD COLUMN pruned INTEGER NOT NULL DEFAULT 0;  -- Whether only its winners are kept.
-- These weeks are those of UTC, since SQLite knows no time zones.
UPDATE tournaments SET week = (CAST(ends_at - 1 AS INTEGER) / 86400 + 3) / 7 WHERE state = 'ended';
DROP INDEX tournaments_by_server;
CREATE INDEX tournaments_by_server ON tournaments (server, ends_at, id);
CREATE INDEX unfinished_tournaments ON tournaments (server) WHERE due_at IS NOT NULL;
ALTER TABLE entries ADD COLUMN cut_short INTEGER NOT NULL DEFAULT 0;  -- Whether a hand was open at the end.

-- What a finished hand needs to know is on the rows that every click reads.
ALTER TABLE servers ADD COLUMN posts_on INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN played_day INTEGER;  -- The last day of play, while the weekly tournament is on.
ALTER TABLE servers ADD COLUMN weekly_ends_at REAL NOT NULL DEFAULT 0;  -- Of the latest weekly tournament.
ALTER TABLE players ADD COLUMN known_weekly_end REAL NOT NULL DEFAULT 0;  -- Of the last one that they know of.
INSERT INTO servers (id, settings, posts_on) SELECT server, '{}', 1 FROM announcements WHERE refusal IS NULL
ON CONFLICT (id) DO UPDATE SET posts_on = 1;
ALTER TABLE announcements ADD COLUMN pings INTEGER NOT NULL DEFAULT 0;  -- Whether the weekly post pings its winners.
