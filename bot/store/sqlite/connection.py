"""The store's connection, on aiosqlite."""

import sqlite3
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

import aiosqlite

from bot.store.connection import Counter, Row, Scope, Trouble, Values

# Rewriting a file of this size holds clicks up for about a seventh of a second.
SCRUB_AT_ONCE_BYTES = 10_000_000
_OUR_MISTAKES = ("SQLITE_ERROR", "SQLITE_CONSTRAINT", "SQLITE_MISUSE", "SQLITE_MISMATCH", "SQLITE_RANGE")


class SqliteConnection:
    """See `bot.store.connection.Connection`."""

    def __init__(self, db: aiosqlite.Connection, path: Path) -> None:
        self.name = str(path)
        self._db = db
        self._counters: Row = {}
        db.row_factory = sqlite3.Row

    async def begin(self, scopes: Collection[Scope]) -> None:
        # SQLite locks the whole file, whatever the scopes.
        self._counters = {}
        await self._db.execute("BEGIN IMMEDIATE")

    async def fetch(self, sql: str, values: Values) -> list[Row]:
        rows = list(await self._db.execute_fetchall(sql, values))
        columns = rows[0].keys() if rows else []
        return [dict(zip(columns, row, strict=True)) for row in rows]

    async def execute_many(self, sql: str, rows: Sequence[Values]) -> None:
        await self._db.executemany(sql, rows)

    async def next_number(self, counter: Counter) -> int:
        if not self._counters:
            (self._counters,) = await self.fetch("SELECT last_round, last_table, last_event FROM house", {})
        self._counters[f"last_{counter}"] += 1
        return int(self._counters[f"last_{counter}"])

    async def commit(self) -> None:
        if self._counters:
            await self._db.execute(
                """UPDATE house
                SET last_round = :last_round, last_table = :last_table, last_event = :last_event""",
                self._counters,
            )
        await self._db.commit()

    async def rollback(self) -> None:
        with suppress(sqlite3.Error):
            await self._db.rollback()

    async def scrub(self, now: float) -> None:
        """Rewrites a small file at once, and a large one at most once a day.

        secure_delete zeroes a deleted row, but the log keeps old pages, and a page that was rebalanced can
        keep a stray copy of a row until the file is rewritten.
        """
        ((due, size),) = await self._db.execute_fetchall(
            "SELECT scrub_due, page_count * page_size FROM house, pragma_page_count, pragma_page_size"
        )
        if due is None:
            return
        if rewrite := size <= SCRUB_AT_ONCE_BYTES or due <= now:
            await self._db.execute("UPDATE house SET scrub_due = ?", (now + 86_400,))  # In case this fails.
            await self._db.execute("VACUUM")
        ((blocked, _, _),) = await self._db.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
        if rewrite and not blocked:
            await self._db.execute("UPDATE house SET scrub_due = NULL")

    def trouble(self, error: Exception) -> Trouble | None:
        code = getattr(error, "sqlite_errorname", None)
        if code is None or code.startswith(_OUR_MISTAKES):
            return None
        return Trouble.PASSING if code.startswith("SQLITE_BUSY") else Trouble.LASTING
