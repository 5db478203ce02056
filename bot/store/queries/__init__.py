"""The SQL, by feature. Each query runs unchanged on SQLite and on PostgreSQL."""
