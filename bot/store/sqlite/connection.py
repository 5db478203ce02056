"""The store's connection, on aiosqlite."""

import asyncio
import sqlite3
from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from pathlib import Path

import aiosqlite

from bot.store.connection import Row, Scope, Series, Trouble, Values
from bot.store.sqlite.inserts import MOST_ROWS, in_one_step
from bot.store.sqlite.scrubbing import Scrubber

_OUR_MISTAKES = ("SQLITE_ERROR", "SQLITE_CONSTRAINT", "SQLITE_MISUSE", "SQLITE_MISMATCH", "SQLITE_RANGE")
_SAVE_COUNTERS = (
    "UPDATE house SET last_round = :last_round, last_table = :last_table, last_event = :last_event"
)


class SqliteConnection:
    """See `bot.store.connection.Connection`."""

    def __init__(self, db: aiosqlite.Connection, path: Path) -> None:
        self.name = str(path)
        self._db = db
        self._version: int | None = None  # It changes with each commit of another connection.
        self._counters: Row = {}
        self._numbered = False
        self._scrubber = Scrubber(db)
        db.row_factory = sqlite3.Row
        # A full disk can end a transaction. A write queued behind that must not commit alone.
        db.isolation_level = "IMMEDIATE"

    async def begin(self, scopes: Collection[Scope]) -> bool:
        # SQLite locks the whole file, whatever the scopes.
        self._numbered = False
        await self._db.execute("BEGIN IMMEDIATE")
        # No other bot can write the file, but its owner can, with SQLite's own tools.
        ((version,),) = await self._db.execute_fetchall("PRAGMA data_version")
        if version == self._version:
            return False
        self._version, self._counters = version, {}
        return True

    async def fetch(self, sql: str, values: Values) -> list[Row]:
        rows = list(await self._db.execute_fetchall(sql, values))
        columns = rows[0].keys() if rows else []
        return [dict(zip(columns, row, strict=True)) for row in rows]

    async def execute_all(self, statements: Mapping[str, Sequence[Values]]) -> None:
        # Queued together, they run without waiting for the event loop in between.
        queued = [
            self._db.execute(*in_one_step(sql, rows[start : start + MOST_ROWS]))
            for sql, rows in statements.items()
            for start in range(0, len(rows), MOST_ROWS)
        ]
        if self._numbered:
            self._numbered = False
            queued.append(self._db.execute(_SAVE_COUNTERS, self._counters))
        for outcome in await asyncio.gather(*queued, return_exceptions=True):
            if isinstance(outcome, BaseException):
                raise outcome

    async def next_number(self, series: Series) -> int:
        if not self._counters:
            (self._counters,) = await self.fetch("SELECT last_round, last_table, last_event FROM house", {})
        self._numbered = True
        self._counters[f"last_{series}"] += 1
        return int(self._counters[f"last_{series}"])

    async def commit(self) -> None:
        if self._numbered:
            await self.execute_all({})
        await self._db.commit()

    async def rollback(self) -> None:
        self._counters = {}
        with suppress(sqlite3.Error):
            await self._db.rollback()

    def alone(self, name: str) -> AbstractAsyncContextManager[None]:
        return nullcontext()  # The file's lock admits only one process.

    async def scrub(self, now: float, idle: float) -> None:
        await self._scrubber.scrub(now, idle)

    def trouble(self, error: Exception) -> Trouble | None:
        code = getattr(error, "sqlite_errorname", None)
        if code is None or code.startswith(_OUR_MISTAKES):
            return None
        return Trouble.PASSING if code.startswith("SQLITE_BUSY") else Trouble.LASTING

    def cause(self, error: Exception) -> str:
        return str(error)
