ALTER TABLE receipts ADD COLUMN purpose TEXT NOT NULL DEFAULT 'unknown';
UPDATE receipts SET purpose = 'confirmation' WHERE outcome > id;
ALTER TABLE receipts DROP CONSTRAINT receipts_pkey, ADD PRIMARY KEY (id, purpose),
    ALTER COLUMN purpose DROP DEFAULT, ALTER COLUMN outcome DROP DEFAULT;

ALTER TABLE players DROP COLUMN last_command, DROP COLUMN daily_command;
ALTER TABLE puzzle_tries ALTER COLUMN shared_by TYPE BOOLEAN USING shared_by IS NOT NULL,
    ALTER COLUMN shared_by SET NOT NULL, ALTER COLUMN shared_by SET DEFAULT false;
ALTER TABLE puzzle_tries RENAME COLUMN shared_by TO shared;
