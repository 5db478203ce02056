-- Set by a restore, until the bot has passed over the posts that were due by then.
ALTER TABLE announcements ADD COLUMN restored INTEGER NOT NULL DEFAULT 0;
ALTER TABLE weekly_tournaments ADD COLUMN restored INTEGER NOT NULL DEFAULT 0;
