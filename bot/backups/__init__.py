"""Keeps the game safe with no help from the host.

`starting.py` checks the database before play, `automatic.py` takes and deletes backups during it, and
`restoring.py` brings one back. The files themselves are handled by `bot/store/backups/`.
"""

from pathlib import Path

from bot.config import Setup
from bot.store import BackupFolder


def folder_of(setup: Setup) -> BackupFolder | None:
    """Where the database's automatic backups go. None on PostgreSQL, whose provider takes the backups."""
    if isinstance(setup.database, Path):
        return BackupFolder(setup.backup_folder, setup.database, setup.config.backup_days)
    return None
