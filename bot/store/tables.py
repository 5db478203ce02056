"""The queries for tables."""

from bot.store import rows
from bot.store.buffer import Buffer
from bot.store.records import Table

_READ = f"SELECT {rows.listed(Table.__struct_fields__, 'tables')} FROM tables"
_SAVE = rows.upsert("tables", Table.__struct_fields__, key=["id"])


class Tables:
    def __init__(self, sql: Buffer) -> None:
        self._sql = sql

    async def get(self, number: int) -> Table | None:
        return next(iter(await self._where("id = :number", number=number)), None)

    async def in_channel(self, channel: int) -> Table | None:
        return next(iter(await self._where("channel = :channel", channel=channel)), None)

    async def in_server(self, server: int) -> list[Table]:
        return await self._where("server = :server", server=server)

    async def overdue(self, now: float) -> list[Table]:
        return await self._where("deadline <= :now", now=now)

    async def count(self) -> int:
        (row,) = await self._sql.read("SELECT count(*) AS open FROM tables")
        return int(row["open"])

    async def seat_anywhere(self, user: int) -> bool:
        """Whether the user sits at any table, or plays in its open round."""
        sitting = await self._where("sitters LIKE :user", user=f"%{user}%")
        playing = """round IN (
            SELECT rounds.id FROM rounds JOIN seats ON seats.round = rounds.id
            WHERE rounds.id = tables.round AND ended_at IS NULL AND "user" = :user)"""
        return any(user in table.sitters for table in sitting) or bool(await self._where(playing, user=user))

    def save(self, table: Table) -> None:
        self._sql.hold(_SAVE, rows.row_of(table))

    async def close(self, table: Table) -> None:
        await self._sql.write("DELETE FROM tables WHERE id = :number", number=table.id)

    async def _where(self, condition: str, **values: object) -> list[Table]:
        found = await self._sql.read(f"{_READ} WHERE {condition}", **values)
        return [rows.record_from(row, Table) for row in found]
