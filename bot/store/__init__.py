"""All SQL, behind operations named for the game."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.store.backup import back_up
from bot.store.commits import Store, StoreFault
from bot.store.database import check_integrity, open_for_reading
from bot.store.records import DIRECT_MESSAGES, Board, Player, SavedRound, Score, Table, Tally
from bot.store.statements import Statements
from bot.store.transaction import Transaction

__all__ = [
    "DIRECT_MESSAGES",
    "Board",
    "Player",
    "SavedRound",
    "Score",
    "Store",
    "StoreFault",
    "Table",
    "Tally",
    "Transaction",
    "back_up",
    "check",
    "reading",
]


@asynccontextmanager
async def reading(path: Path) -> AsyncIterator[Transaction]:
    """A read-only look at a database, which a running bot does not notice."""
    async with open_for_reading(path) as db:
        yield Transaction(Statements(db))


async def check(path: Path) -> None:
    """Raises a `Problem` unless the whole file is sound."""
    async with open_for_reading(path) as db:
        await check_integrity(db, path)
