-- A user is a keyed hash here, since a break outlasts /forgetme.
CREATE TABLE breaks (
    user_hash BLOB PRIMARY KEY,
    until REAL NOT NULL
) STRICT, WITHOUT ROWID;
ALTER TABLE players ADD COLUMN break_until REAL NOT NULL DEFAULT 0;  -- Repeats `breaks`, to save a deal a query.
