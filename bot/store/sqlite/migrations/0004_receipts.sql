-- A receipt names its purpose, and does the work of three columns that each kept an interaction's id.
CREATE TABLE new_receipts (
    id INTEGER NOT NULL,  -- The interaction.
    purpose TEXT NOT NULL,
    outcome INTEGER NOT NULL,
    until REAL NOT NULL,
    PRIMARY KEY (id, purpose)
) STRICT, WITHOUT ROWID;
-- Only a confirmation is pressed again after a restart. Its outcome is the later interaction that confirmed it.
INSERT INTO new_receipts
SELECT id, CASE WHEN outcome > id THEN 'confirmation' ELSE 'unknown' END, outcome, until FROM receipts;
DROP TABLE receipts;
ALTER TABLE new_receipts RENAME TO receipts;

ALTER TABLE players DROP COLUMN last_command;
ALTER TABLE players DROP COLUMN daily_command;
ALTER TABLE puzzle_tries ADD COLUMN shared INTEGER NOT NULL DEFAULT 0;
UPDATE puzzle_tries SET shared = shared_by IS NOT NULL;
ALTER TABLE puzzle_tries DROP COLUMN shared_by;
