"""The queries for /manage log."""

from bot.store import rows
from bot.store.buffer import Queries
from bot.store.records import LogLine

_LOG = rows.RecordTable("admin_log", LogLine, key=["id"])
_ADD = rows.insert("admin_log", rows.columns_of(LogLine), "ON CONFLICT DO NOTHING")


class Log(Queries):
    """What admins and moderators have done."""

    def add(self, line: LogLine) -> None:
        self._sql.hold(_ADD, rows.row_of(line))

    async def latest(self, server: int, most: int) -> list[LogLine]:
        """Newest first."""
        latest = "server = :server ORDER BY id DESC LIMIT :most"
        return await self._sql.find(_LOG, latest, server=server, most=most)
