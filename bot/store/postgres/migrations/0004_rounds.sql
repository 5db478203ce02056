ALTER TABLE rounds ADD COLUMN idle_moves TEXT;
