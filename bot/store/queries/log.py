"""The queries for /manage log."""

from enum import StrEnum
from typing import Any

from msgspec import Struct

from bot.store import rows
from bot.store.buffer import Queries
from bot.store.declarations import OnForget, RecordTable


class Deed(StrEnum):
    """What an admin or a moderator did."""

    GIVE = "give"
    BAN = "ban"
    UNBAN = "unban"
    RESET_STREAKS = "reset_streaks"
    RESET_CHIPS = "reset_chips"
    SETTINGS = "settings"
    ANNOUNCE = "announce"
    SET_UP = "set_up"
    STOP_POSTS = "stop_posts"
    STOP_WEEKLY_TOURNAMENT = "stop_weekly_tournament"
    MODERATORS = "moderators"
    START_TOURNAMENT = "start_tournament"
    END_TOURNAMENT = "end_tournament"
    CALL_OFF_TOURNAMENT = "call_off_tournament"


class LogLine(Struct):
    """A line of /manage log."""

    id: int  # The interaction.
    server: int
    at: float
    admin: int
    deed: Deed
    user: int | None  # Whom it was about. 0 once they have been forgotten.
    details: dict[str, Any]


_LOG = RecordTable(
    "admin_log",
    LogLine,
    key=["id"],
    users={"user": OnForget.SET_TO_0, "admin": OnForget.KEEP},
    server="server",
    expired="at < :oldest_time",
)
_ADD = rows.insert("admin_log", rows.columns_of(LogLine), "ON CONFLICT DO NOTHING")


class Log(Queries):
    """What admins and moderators have done."""

    def add(self, line: LogLine) -> None:
        self._sql.hold(_ADD, rows.row_of(line))

    async def latest(self, server: int, most: int) -> list[LogLine]:
        """Newest first."""
        latest = "server = :server ORDER BY id DESC LIMIT :most"
        return await self._sql.find(_LOG, latest, server=server, most=most)
