"""Runs one transaction's SQL in few trips to the database, since a trip costs more than its SQL.

Use `get`, `find`, `save` and `delete` for a record, and `read`, `value` and `write` for any other SQL. A
saved record is held back, and sent with others of its kind, so `save` is not awaited.
"""

from collections.abc import Hashable
from typing import Any

from bot.store.database import Database, Insert, Row, Values
from bot.store.declarations import RecordTable, StoredTable
from bot.store.rows import R, listed, record_from, row_of


class Buffer:
    """Holds inserts back until a statement must see them, and remembers single rows for one transaction."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._held: dict[Insert, list[Values]] = {}
        self.known: dict[Hashable, Row | None] = {}  # Remembered rows, by `lookup`'s key. None: no such row.
        self.changed = False

    # Records

    async def get(self, table: RecordTable[R], *key: Hashable) -> R | None:
        """The record with this primary key, whose values go in the order of the table's `key`."""
        query = f"{table.select} WHERE {table.has_key}"
        row = await self.lookup((table.name, *key), query, **dict(zip(table.key, key, strict=True)))
        return record_from(row, table.kind) if row else None

    async def find(self, table: RecordTable[R], condition: str, /, **values: object) -> list[R]:
        """The records that meet the condition, which may end in ORDER BY or LIMIT."""
        found = await self.read(f"{table.select} WHERE {condition}", **values)
        return [record_from(row, table.kind) for row in found]

    def save(self, table: RecordTable[R], record: R) -> None:
        """Inserts or updates the record. One from `get` that is unchanged is skipped, to save a disk sync."""
        row = row_of(record)
        key = (table.name, *[row[column] for column in table.key])
        if not row.items() <= (self.known.get(key) or {}).items():
            self.hold(table.upsert, row, key)

    async def delete(self, table: RecordTable[R], *key: Hashable) -> None:
        """Deletes the record with this primary key, if there is one."""
        values = dict(zip(table.key, key, strict=True))
        await self.write(f"DELETE FROM {table.name} WHERE {table.has_key}", **values)

    # Any SQL

    async def read(self, sql: str, /, **values: object) -> list[Row]:
        """Runs a query, after the held inserts into the tables that it names."""
        await self._send([insert for insert in self._held if insert.can_change(sql)])
        return await self._database.fetch(sql, values)

    async def value(self, sql: str, /, **values: object) -> Any:
        """The one column of a query's first row, or None if it gives no row."""
        found = await self.read(sql, **values)
        return next(iter(found[0].values())) if found else None

    async def write(self, sql: str, /, **values: object) -> list[Row]:
        """Runs a statement at once. It may change any row, so the remembered ones are forgotten."""
        await self.flush()
        self.changed = True
        self.known.clear()
        return await self._database.fetch(sql, values)

    async def delete_some(self, table: StoredTable, condition: str, most: int, /, **values: object) -> bool:
        """Deletes up to `most` rows that meet the condition. True if more may be left."""
        key = listed(table.key, table.name)
        chosen = f"SELECT {key} FROM {table.name} WHERE {condition} LIMIT :most"
        sql = f"DELETE FROM {table.name} WHERE ({key}) IN ({chosen}) RETURNING 1"
        return len(await self.write(sql, most=most, **values)) == most

    # Single rows

    def hold(self, insert: Insert, row: Row, key: Hashable = None) -> None:
        """Inserts the row later. If `lookup` reads this table, give the `key` that it uses."""
        self._held.setdefault(insert, []).append(row)
        self.changed = True
        if key:
            self.known[key] = row

    async def lookup(self, key: Hashable, sql: str, /, **values: object) -> Row | None:
        """Reads one row, or recalls it by `key`. It sees a held insert only if `hold` had the same key."""
        if key not in self.known:
            self.known[key] = next(iter(await self._database.fetch(sql, values)), None)
        return self.known[key]

    async def flush(self) -> None:
        """Sends all the inserts that are held."""
        await self._send(list(self._held))

    async def _send(self, inserts: list[Insert]) -> None:
        if inserts:
            await self._database.insert_all({insert: self._held.pop(insert) for insert in inserts})


class Queries:
    """The base of each feature's queries."""

    def __init__(self, sql: Buffer) -> None:
        self._sql = sql
