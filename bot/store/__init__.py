"""All SQL, behind operations named for the game."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.store.commits import NotStarted, Store, StoreFault
from bot.store.connection import Scope
from bot.store.records import DIRECT_MESSAGES, Board, SavedPlayer, SavedRound, Score, Table, Tally
from bot.store.sqlite.backup import back_up
from bot.store.sqlite.connection import SqliteConnection
from bot.store.sqlite.file import check_integrity, open_for_play, open_for_reading
from bot.store.transaction import Transaction

__all__ = [
    "DIRECT_MESSAGES",
    "Board",
    "NotStarted",
    "SavedPlayer",
    "SavedRound",
    "Scope",
    "Score",
    "Store",
    "StoreFault",
    "Table",
    "Tally",
    "Transaction",
    "back_up",
    "check",
    "open_store",
    "reading",
]


@asynccontextmanager
async def open_store(path: Path) -> AsyncIterator[Store]:
    """Opens the database for play, and brings it up to date. Raises a `Problem` if it cannot."""
    async with open_for_play(path) as db:
        store = Store(SqliteConnection(db, path))
        try:
            yield store
        finally:
            await store.finish()


@asynccontextmanager
async def reading(path: Path) -> AsyncIterator[Transaction]:
    """A read-only look at a database, which a running bot does not notice."""
    async with open_for_reading(path) as db:
        yield Transaction(SqliteConnection(db, path))


async def check(path: Path) -> None:
    """Raises a `Problem` unless the whole file is sound."""
    async with open_for_reading(path) as db:
        await check_integrity(db, path)
