"""All SQL, behind operations named for the game. `queries/` has each feature's records and tables."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.store.address import Address, name_of
from bot.store.backups import back_up, restore
from bot.store.commits import DatabaseUnavailable, NotStarted, Store
from bot.store.database import Database, Scope
from bot.store.sqlite import file
from bot.store.sqlite.database import SqliteDatabase
from bot.store.transaction import Transaction

__all__ = [
    "Address",
    "DatabaseUnavailable",
    "NotStarted",
    "Scope",
    "Store",
    "Transaction",
    "back_up",
    "check",
    "name_of",
    "open_store",
    "reading",
    "restore",
]


@asynccontextmanager
async def open_store(database: Address) -> AsyncIterator[Store]:
    """Opens the database for play, and brings it up to date. Raises a `Problem` if it cannot."""
    async with _open(database, for_play=True) as opened:
        store = Store(opened)
        try:
            yield store
        finally:
            await store.finish()


@asynccontextmanager
async def reading(database: Address) -> AsyncIterator[Transaction]:
    """A read-only look at a database, which a running bot does not notice."""
    async with _open(database, for_play=False) as opened:
        yield Transaction(opened)


async def check(database: Address) -> bool:
    """Raises a `Problem` unless the whole file is sound, or the server would let the bot play.

    False for a server's database in which the bot has yet to make its tables.
    """
    if isinstance(database, Path):
        async with file.open_as_it_is(database) as db:
            await file.check_integrity(db, database)
        return True
    from bot.store.postgres import database as postgres

    return await postgres.check(database)


@asynccontextmanager
async def _open(database: Address, for_play: bool) -> AsyncIterator[Database]:
    if isinstance(database, Path):
        async with (file.open_for_play if for_play else file.open_for_reading)(database) as db:
            yield SqliteDatabase(db, database)
    else:
        from bot.store.postgres import database as postgres

        async with (postgres.open_for_play if for_play else postgres.open_for_reading)(database) as opened:
            yield opened
