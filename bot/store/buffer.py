"""Runs one transaction's SQL in few trips to the database, since a trip costs more than its SQL.

`read` and `write` are always right, so use those for a new query. `hold` and `lookup` are for the few rows
that nearly every click touches.
"""

from collections.abc import Hashable

from bot.store.database import Database, Insert, Row, Values


class Buffer:
    """Holds inserts back until a query must see them, and remembers single rows for one transaction."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._held: dict[Insert, list[Values]] = {}
        self.known: dict[Hashable, Row | None] = {}  # By key. None is a row that does not exist.
        self.changed = False

    def hold(self, insert: Insert, row: Row, key: Hashable = None) -> None:
        """Inserts the row later. Give the `key` by which `lookup` finds it, if it has one."""
        self._held.setdefault(insert, []).append(row)
        self.changed = True
        if key:
            self.known[key] = row

    async def flush(self) -> None:
        """Sends the inserts that are held."""
        held, self._held = self._held, {}
        if held:
            await self._database.insert_all(held)

    async def read(self, sql: str, /, **values: object) -> list[Row]:
        """Runs a query, which sees everything that the transaction has written."""
        await self.flush()
        return await self._database.fetch(sql, values)

    async def write(self, sql: str, /, **values: object) -> list[Row]:
        """Runs a statement at once. It may change any row, so the remembered ones are forgotten."""
        self.changed = True
        self.known.clear()
        return await self.read(sql, **values)

    async def lookup(self, key: Hashable, sql: str, /, **values: object) -> Row | None:
        """Reads one row, unless it is remembered under this key."""
        if key not in self.known:
            self.known[key] = next(iter(await self._database.fetch(sql, values)), None)
        return self.known[key]
