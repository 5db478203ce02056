"""The queries for tables."""

from bot.store import rows
from bot.store.buffer import Queries
from bot.store.records import Table

_TABLES = rows.RecordTable("tables", Table, key=["id"])


class Tables(Queries):
    """Only open tables are stored."""

    async def get(self, number: int) -> Table | None:
        return await self._sql.get(_TABLES, number)

    async def in_channel(self, channel: int) -> Table | None:
        return next(iter(await self._sql.find(_TABLES, "channel = :channel", channel=channel)), None)

    async def in_server(self, server: int) -> list[Table]:
        return await self._sql.find(_TABLES, "server = :server", server=server)

    async def naming(self, user: int) -> list[Table]:
        """The tables, in any server, that have a seat or a note for the user."""
        found = await self._sql.find(_TABLES, "seats LIKE :named OR notes LIKE :named", named=f"%:{user},%")
        return [table for table in found if user in table.users]

    async def page(self, after: int, most: int) -> list[tuple[int, int]]:
        """The number and the server of the next tables after this number."""
        found = await self._sql.read(
            "SELECT id, server FROM tables WHERE id > :after ORDER BY id LIMIT :most", after=after, most=most
        )
        return [(row["id"], row["server"]) for row in found]

    def save(self, table: Table) -> None:
        self._sql.save(_TABLES, table)

    async def close(self, table: Table) -> None:
        await self._sql.write("DELETE FROM tables WHERE id = :number", number=table.id)
