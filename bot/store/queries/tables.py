"""The queries for tables."""

from bot.store import rows
from bot.store.buffer import Buffer
from bot.store.records import Table

_READ = rows.select(Table, "tables")
_SAVE = rows.upsert("tables", rows.columns_of(Table), key=["id"])


class Tables:
    """Only open tables are stored."""

    def __init__(self, sql: Buffer) -> None:
        self._sql = sql

    async def get(self, number: int) -> Table | None:
        row = await self._sql.lookup(("table", number), f"{_READ} WHERE id = :number", number=number)
        return rows.record_from(row, Table) if row else None

    async def in_channel(self, channel: int) -> Table | None:
        return next(iter(await self._where("channel = :channel", channel=channel)), None)

    async def in_server(self, server: int) -> list[Table]:
        return await self._where("server = :server", server=server)

    async def naming(self, user: int) -> list[Table]:
        """The tables, in any server, that have a seat or a note for the user."""
        found = await self._where("seats LIKE :pattern OR notes LIKE :pattern", pattern=f"%:{user},%")
        return [table for table in found if user in table.users]

    async def page(self, after: int, most: int) -> list[tuple[int, int]]:
        """The number and the server of the next tables after this number."""
        found = await self._sql.read(
            "SELECT id, server FROM tables WHERE id > :after ORDER BY id LIMIT :most", after=after, most=most
        )
        return [(row["id"], row["server"]) for row in found]

    async def count(self) -> int:
        (row,) = await self._sql.read("SELECT count(*) AS open FROM tables")
        return int(row["open"])

    def save(self, table: Table) -> None:
        self._sql.hold(_SAVE, rows.row_of(table), ("table", table.id))

    async def close(self, table: Table) -> None:
        await self._sql.write("DELETE FROM tables WHERE id = :number", number=table.id)

    async def _where(self, condition: str, **values: object) -> list[Table]:
        found = await self._sql.read(f"{_READ} WHERE {condition}", **values)
        return [rows.record_from(row, Table) for row in found]
