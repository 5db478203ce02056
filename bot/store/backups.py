"""Backups. Whatever the database, a backup is an SQLite file that is checked, and marked with its time."""

import os
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import aiosqlite

from bot.errors import Problem
from bot.files import replacing
from bot.store.address import Address, name_of
from bot.store.formats import game_query
from bot.store.progress import CHECKING, COPYING, Progress, unwatched
from bot.store.sqlite import file

_PAGES_A_STEP = 5_000
_TRY_ANOTHER = "Restore another backup."


async def back_up(database: Address, target: Path, progress: Progress = unwatched) -> None:
    """Copies one instant of a database that may be in use. It replaces only an earlier backup."""
    started = time.time()
    if isinstance(database, Path):
        async with file.open_as_it_is(database) as source:
            if target.exists() and target.samefile(database):
                raise Problem(f"{target} is the database itself. Choose another name for the backup.")
            async with _new_backup(target, database, started, progress) as (copy, step_done):
                await _copy(source, copy, step_done)
    else:
        from bot.store.postgres import transfer

        async with _new_backup(target, database, started, progress) as (copy, step_done):
            await transfer.export(database, copy, step_done)


async def restore(backup: Path, database: Address, progress: Progress = unwatched) -> None:
    """Loads a backup into a database that holds no game: all of it, or nothing."""
    _check_source(backup)
    if isinstance(database, Path):
        await _restore_file(backup, database, progress)
    else:
        await _restore_server(backup, database, progress)


@asynccontextmanager
async def _new_backup(
    target: Path, database: Address, started: float, progress: Progress
) -> AsyncIterator[tuple[aiosqlite.Connection, Progress]]:
    """Yields the empty backup, and what to call after each step of filling it."""
    with _write_errors(f"the backup {target}"):
        _check_target(target)
        with replacing(target, private=True) as scratch, scratch.open("rb+") as written:

            def step_done(step: str, done: float | None) -> None:
                os.fsync(written.fileno())  # One great sync at the end would hold up the bot's own.
                progress(step, done)

            async with file.connect(scratch) as copy:
                yield copy, step_done
                await copy.execute_fetchall("PRAGMA journal_mode = DELETE")
                progress(CHECKING, None)
                await file.check_integrity(copy, name_of(database))
                await copy.execute("UPDATE house SET backed_up_at = ?", (started,))


async def _restore_file(backup: Path, database: Path, progress: Progress) -> None:
    with file.named_errors(database):
        if database.exists():
            file.read_header(database)  # So that no lock file is left beside another program's database.
        with file.locked(database):
            if database.exists() and database.stat().st_size:
                async with file.open_as_it_is(database) as db:
                    if await db.execute_fetchall(game_query(await file.table_names(db))):
                        raise _holds_a_game(database)
            with replacing(database, private=True) as scratch:
                async with file.connect(scratch) as copy:
                    await _ready_for_play(backup, copy, progress)
                    await copy.execute_fetchall("PRAGMA journal_mode = WAL")
                file.set_aside_log(database.resolve())


async def _restore_server(backup: Path, url: str, progress: Progress) -> None:
    from bot.store.postgres import schema, server, transfer

    # Asked first with no lock, so that a mistaken restore does not hold up a game.
    async with server.session(url) as db:
        await schema.usable_format(db, name_of(url))
        if await transfer.holds_a_game(db, name_of(url)):
            raise _holds_a_game(url)
    async with file.temporary_beside(backup) as copy:
        await _ready_for_play(backup, copy, progress)
        async with server.session(url) as db:
            await schema.migrate(db, name_of(url))
            if await transfer.holds_a_game(db, name_of(url)):
                raise _holds_a_game(url)
            await transfer.load(copy, db, progress)


async def _ready_for_play(backup: Path, copy: aiosqlite.Connection, progress: Progress) -> None:
    """Fills `copy` with the backup in the newest format, with new secrets and numbers."""
    async with file.open_as_it_is(backup, _TRY_ANOTHER) as source:
        progress(CHECKING, None)
        await file.check_integrity(source, backup, advice=_TRY_ANOTHER)
        with _write_errors(f"a copy of {backup}"):
            await _copy(source, copy, progress)
    with _write_errors(f"a copy of {backup}"):
        await file.migrate(copy)
        # A database that was moved here whole has no mark.
        await copy.execute(
            "UPDATE house SET backed_up_at = coalesce(backed_up_at, ?)", (backup.stat().st_mtime,)
        )
        await file.recover_from_restore(copy)


async def _copy(source: aiosqlite.Connection, copy: aiosqlite.Connection, progress: Progress) -> None:
    await source.backup(
        copy, pages=_PAGES_A_STEP, progress=lambda _, left, pages: progress(COPYING, 1 - left / pages)
    )


def _check_source(backup: Path) -> None:
    try:
        with backup.open("rb") as opened:
            header = opened.read(100)
    except OSError as error:
        raise Problem(f"Cannot read the backup {backup}: {error.strerror}.") from None
    if not file.is_ours(header):
        raise Problem(f"{backup} is not a backup. Name a file that `blackjack backup` wrote.")


def _check_target(target: Path) -> None:
    if target.exists():
        with target.open("rb") as opened:
            header = opened.read(100)
        if header and not file.is_backup(header):
            raise Problem(f"{target} exists and is not an earlier backup. Choose another name.")


def _holds_a_game(database: Address) -> Problem:
    return Problem(
        f"{name_of(database)} already holds a game, so nothing was restored. "
        "Set `database` to a new or empty database, and restore into that."
    )


@contextmanager
def _write_errors(what: str) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise Problem(f"Cannot write {what}: its folder does not exist.") from None
    except (OSError, sqlite3.OperationalError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Problem(f"Cannot write {what}: {cause}.") from None
