-- One command may do several deeds, and each has its line.
CREATE TABLE new_admin_log (
    id INTEGER NOT NULL,  -- The interaction.
    deed TEXT NOT NULL,
    server INTEGER NOT NULL,
    at REAL NOT NULL,
    admin INTEGER NOT NULL,
    "user" INTEGER,  -- Whom it was about. 0 once they have been forgotten.
    details TEXT NOT NULL,  -- JSON
    PRIMARY KEY (id, deed)
) STRICT, WITHOUT ROWID;
INSERT INTO new_admin_log SELECT id, deed, server, at, admin, "user", details FROM admin_log;
DROP TABLE admin_log;
ALTER TABLE new_admin_log RENAME TO admin_log;
CREATE INDEX log_by_server ON admin_log (server, id);
CREATE INDEX log_by_user ON admin_log ("user") WHERE "user" > 0;
CREATE INDEX log_by_age ON admin_log (at);
