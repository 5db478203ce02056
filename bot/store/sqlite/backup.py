"""A consistent, checked and marked copy of a database that may be in use."""

import sqlite3
import time
from pathlib import Path

import aiosqlite

from bot.errors import Problem
from bot.files import replacing
from bot.store.sqlite.file import check_integrity, is_backup, open_for_reading


async def back_up(database: Path, target: Path) -> None:
    async with open_for_reading(database) as source:
        try:
            _check_target(database, target)
            with replacing(target, private=True) as scratch:
                async with aiosqlite.connect(scratch, isolation_level=None) as copy:
                    started = time.time()
                    await source.backup(copy)
                    await copy.execute_fetchall("PRAGMA journal_mode = DELETE")
                    await check_integrity(copy, database)
                    await copy.execute("UPDATE house SET backed_up_at = ?", (started,))
        except (OSError, sqlite3.OperationalError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise Problem(f"Cannot write the backup {target}: {cause}.") from None


def _check_target(database: Path, target: Path) -> None:
    if not target.exists():
        return
    if target.samefile(database):
        raise Problem(f"{target} is the database itself. Choose another name for the backup.")
    with target.open("rb") as file:
        header = file.read(100)
    if header and not is_backup(header):
        raise Problem(f"{target} exists and is not an earlier backup. Choose another name.")
