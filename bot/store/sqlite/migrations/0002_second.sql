-- What must happen only once leaves a receipt, under the id of the interaction that asked for it.
ALTER TABLE confirmations RENAME TO receipts;
ALTER TABLE receipts ADD COLUMN outcome INTEGER NOT NULL DEFAULT 0;

ALTER TABLE tables ADD COLUMN locale TEXT NOT NULL DEFAULT 'en-US';
