"""Whatever the database, a backup is an SQLite file that is checked, and marked with its time.

`bot/backups/` decides when to take one, and which to restore.
"""
