ALTER TABLE admin_log DROP CONSTRAINT admin_log_pkey, ADD PRIMARY KEY (id, deed);
