"""The queries for /manage log."""

from bot.store import rows
from bot.store.buffer import Buffer
from bot.store.records import LogLine

_ADD = rows.insert("admin_log", rows.columns_of(LogLine), "ON CONFLICT DO NOTHING")


class Log:
    """What admins and moderators have done."""

    def __init__(self, sql: Buffer) -> None:
        self._sql = sql

    def add(self, line: LogLine) -> None:
        self._sql.hold(_ADD, rows.row_of(line))

    async def latest(self, server: int, most: int) -> list[LogLine]:
        """Newest first."""
        query = f"{rows.select(LogLine, 'admin_log')} WHERE server = :server ORDER BY id DESC LIMIT :most"
        return [
            rows.record_from(row, LogLine) for row in await self._sql.read(query, server=server, most=most)
        ]
