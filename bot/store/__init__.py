"""All SQL, behind operations named for the game. `queries/` has each feature's records and tables."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.store.address import Address, name_of
from bot.store.backups.folder import BackupFolder
from bot.store.backups.taking import back_up
from bot.store.commits import DatabaseUnavailable, NotStarted, Store
from bot.store.database import Database, Scope
from bot.store.sqlite import file
from bot.store.sqlite.database import SqliteDatabase
from bot.store.transaction import Transaction

__all__ = [
    "NEWEST_FORMAT",
    "Address",
    "BackupFolder",
    "DatabaseUnavailable",
    "NotStarted",
    "Scope",
    "Store",
    "Transaction",
    "back_up",
    "check",
    "holds_a_game",
    "name_of",
    "open_store",
    "reading",
]

NEWEST_FORMAT = len(file.MIGRATIONS)


@asynccontextmanager
async def open_store(database: Address, backups: BackupFolder | None = None) -> AsyncIterator[Store]:
    """Opens the database for play, and brings it up to date. Raises a `Problem` if it cannot."""
    async with _open_for_play(database, backups) as opened:
        store = Store(opened, backups)
        try:
            yield store
        finally:
            await store.finish()


@asynccontextmanager
async def reading(database: Address) -> AsyncIterator[Transaction]:
    """A read-only look at a database, which a running bot does not notice."""
    if isinstance(database, Path):
        async with file.open_for_reading(database) as db:
            yield Transaction(SqliteDatabase(db, database))
    else:
        from bot.store.postgres import database as postgres

        async with postgres.open_for_reading(database) as opened:
            yield Transaction(opened)


async def check(database: Address) -> bool:
    """Raises a `Problem` if an SQLite file is damaged, or if the bot cannot use a PostgreSQL database.

    Returns False for a PostgreSQL database that has no tables yet.
    """
    if isinstance(database, Path):
        async with file.open_as_it_is(database) as db:
            await file.check_integrity(db, database)
        return True
    from bot.store.postgres import database as postgres

    return await postgres.check(database)


async def holds_a_game(database: Address) -> bool:
    """False for a database that is missing, or in which nothing has been played or set up."""
    if isinstance(database, Path):
        if not file.has_content(database):
            return False
        async with file.open_as_it_is(database) as db:
            return await file.holds_a_game(db)
    from bot.store.postgres import database as postgres

    return await postgres.holds_a_game(database)


@asynccontextmanager
async def _open_for_play(database: Address, backups: BackupFolder | None) -> AsyncIterator[Database]:
    if isinstance(database, Path):
        async with file.open_for_play(database) as db:
            yield SqliteDatabase(db, database, backups)
    else:
        from bot.store.postgres import database as postgres

        async with postgres.open_for_play(database) as opened:
            yield opened
