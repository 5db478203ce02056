"""Taking a backup. It gets its name only once it is whole, and has been checked."""

import os
import sqlite3
import time
from pathlib import Path

import aiosqlite

from bot.errors import Problem
from bot.files import replacing
from bot.store.address import Address, name_of
from bot.store.backups.copying import copy_pages, write_errors
from bot.store.backups.progress import CHECKING, Progress, unwatched
from bot.store.backups.stamps import read_stamp, stamp_of
from bot.store.sqlite import file


async def back_up(
    database: Address, target: Path, progress: Progress = unwatched, now: float | None = None
) -> None:
    """Copies one instant of a database that may be in use. It replaces only a backup of the same game."""
    taken_at = time.time() if now is None else now
    with write_errors(f"the backup {target}"):
        _check_target(target, database)
        with replacing(target, private=True) as scratch, scratch.open("rb+") as written:

            def step_done(step: str, done: float | None) -> None:
                os.fsync(written.fileno())  # One large sync at the end would delay the bot's commits.
                progress(step, done)

            async with file.connect(scratch) as copy:
                await _fill(copy, database, target, step_done)
                progress(CHECKING, None)
                await _finish(copy, database, taken_at)
                await _check_same_game(target, copy)


async def _fill(copy: aiosqlite.Connection, database: Address, target: Path, progress: Progress) -> None:
    if isinstance(database, Path):
        async with file.open_as_it_is(database) as source:
            with write_errors(f"the backup {target}"):  # Or a full disk would be blamed on the database.
                await copy_pages(source, copy, progress)
    else:
        from bot.store.postgres import transfer

        await transfer.export(database, copy, progress)


async def _finish(copy: aiosqlite.Connection, database: Address, taken_at: float) -> None:
    """Checks the copy, and marks it as a backup."""
    try:
        await copy.execute_fetchall("PRAGMA journal_mode = DELETE")
        await file.check_integrity(copy, name_of(database))
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        raise file.Corrupt(name_of(database), error) from None
    await copy.execute("UPDATE house SET backed_up_at = ?", (taken_at,))


def _check_target(target: Path, database: Address) -> None:
    if not file.has_content(target):
        return
    if isinstance(database, Path) and database.exists() and target.samefile(database):
        raise Problem(f"{target} is the database itself. Choose another name for the backup.")
    if not file.is_backup(file.read_header(target)):
        raise Problem(f"{target} exists and is not an earlier backup. Choose another name.")


async def _check_same_game(target: Path, copy: aiosqlite.Connection) -> None:
    if not file.has_content(target):
        return
    with file.advising("Choose another name for the new backup."):
        earlier = await stamp_of(target)
    if earlier.game != (await read_stamp(copy)).game:
        raise Problem(
            f"{target} is a backup of another game, so it was not replaced. "
            f"If that game was lost, run `blackjack restore {target}`. If not, choose another name."
        )
