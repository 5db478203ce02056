-- Long work for one process alone holds a row here, which expires if that process dies.
CREATE TABLE leases (
    name TEXT PRIMARY KEY,
    holder TEXT NOT NULL,
    until DOUBLE PRECISION NOT NULL
);

-- The other tables are SQLite's, whose migration explains each column.

ALTER TABLE players ADD COLUMN hands_dealt BIGINT NOT NULL DEFAULT 0;
UPDATE players SET hands_dealt = (
    SELECT coalesce(sum(wins + draws + losses), 0) FROM tallies
    WHERE tallies.server = players.server AND tallies."user" = players."user");
