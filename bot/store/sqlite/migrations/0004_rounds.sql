ALTER TABLE rounds ADD COLUMN idle_moves TEXT;  -- JSON: the indexes of the moves that the bot made for absent players.
