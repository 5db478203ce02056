-- Set by a restore, until the bot has passed over the posts that were due by then.
ALTER TABLE announcements ADD COLUMN restored BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE weekly_tournaments ADD COLUMN restored BOOLEAN NOT NULL DEFAULT FALSE;
