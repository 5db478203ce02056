ALTER TABLE players ADD COLUMN hands_dealt INTEGER NOT NULL DEFAULT 0;  -- Solo.
UPDATE players SET hands_dealt = (
    SELECT coalesce(sum(wins + draws + losses), 0) FROM tallies
    WHERE tallies.server = players.server AND tallies.user = players.user);
