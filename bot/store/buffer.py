"""Runs one transaction's SQL in few trips to the database, since a trip costs more than its SQL."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from bot.store.connection import Connection, Row, Values

T = TypeVar("T")
Known = dict[Hashable, Any]  # What single rows hold, by key. None stands for a row that does not exist.


class Buffer:
    """Holds writes back until a query must see them, and remembers single rows that were read or saved."""

    def __init__(self, connection: Connection, known: Known) -> None:
        self._connection = connection
        self._held: dict[str, list[Values]] = {}
        self._held_topics: set[Hashable] = set()
        self.known = known
        self.changed = False

    def hold(self, sql: str, row: Values, topic: Hashable = None) -> None:
        """Writes later. Only rows of the same statement keep their order, so use it to insert and upsert."""
        self._held.setdefault(sql, []).append(row)
        self._held_topics.add(topic)
        self.changed = True

    async def flush(self) -> None:
        held, self._held, self._held_topics = self._held, {}, set()
        if held:
            await self._connection.execute_all(held)

    async def read(self, sql: str, /, **values: object) -> list[Row]:
        await self.flush()
        return await self._connection.fetch(sql, values)

    async def read_about(self, topic: Hashable, sql: str, /, **values: object) -> list[Row]:
        """For a query that only writes held under this topic can affect. Other writes stay held."""
        if topic in self._held_topics:
            await self.flush()
        return await self._connection.fetch(sql, values)

    async def lookup(
        self, key: Hashable, decode: Callable[[Row], T], sql: str, /, **values: object
    ) -> T | None:
        """Reads one row, unless `key` is known. Whoever holds a write to that row must update `known`."""
        if key not in self.known:
            found = await self._connection.fetch(sql, values)
            self.known[key] = decode(found[0]) if found else None
        known: T | None = self.known[key]
        return known

    async def write(self, sql: str, /, **values: object) -> list[Row]:
        """Writes at once. It may change any row, so all that was known is forgotten."""
        self.changed = True
        self.known.clear()
        return await self.read(sql, **values)
