"""Runs one transaction's SQL in few trips to the database's thread, since trips are what a click costs."""

from collections.abc import Hashable

import aiosqlite

from bot.store.rows import Row


class Statements:
    """Holds writes back until something must see them. `known` has the rows that need no reading."""

    def __init__(self, db: aiosqlite.Connection) -> None:
        self._db = db
        self._held: dict[str, list[Row]] = {}
        self.known: dict[Hashable, Row | None] = {}
        self.writes = 0

    def hold(self, sql: str, row: Row) -> None:
        """For inserts and upserts, whose order matters only among runs of the same statement."""
        self._held.setdefault(sql, []).append(row)
        self.writes += 1

    async def flush(self) -> None:
        held, self._held = self._held, {}
        for sql, rows in held.items():
            await self._db.executemany(sql, rows)

    async def read(self, sql: str, *values: object) -> list[Row]:
        await self.flush()
        return [tuple(row) for row in await self._db.execute_fetchall(sql, values)]

    async def lookup(self, key: Hashable, sql: str, *values: object) -> Row | None:
        if key not in self.known:
            self.known[key] = next(iter(await self.read(sql, *values)), None)
        return self.known[key]

    async def write(self, sql: str, *values: object) -> list[Row]:
        """Runs at once, and may change any row."""
        self.writes += 1
        self.known.clear()
        return await self.read(sql, *values)
