"""The queries for /manage log."""

from enum import StrEnum
from typing import Any

from msgspec import Struct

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

    id: int  # The interaction's id. One interaction can have several lines, one for each deed.
    server: int
    at: float
    admin: int
    deed: Deed
    user: int | None  # Whom it was about: None if no one person, and 0 once they have been forgotten.
    details: dict[str, Any]


_LOG = RecordTable(
    "admin_log",
    LogLine,
    key=["id", "deed"],
    users={"user": OnForget.SET_TO_0, "admin": OnForget.KEEP},
    server="server",
    expired="at < :oldest_time",
)


class Log(Queries):
    """What admins and moderators have done."""

    def add(self, line: LogLine) -> None:
        self._sql.save(_LOG, line)

    async def get(self, interaction: int, deed: Deed) -> LogLine | None:
        return await self._sql.get(_LOG, interaction, deed)

    async def before(self, server: int, interaction: int, most: int) -> list[LogLine]:
        """All the lines of the last `most` interactions before this one, newest first."""
        interactions = (
            "SELECT DISTINCT id FROM admin_log WHERE server = :server AND id < :before "
            "ORDER BY id DESC LIMIT :most"
        )
        condition = f"id IN ({interactions}) ORDER BY id DESC, deed"
        return await self._sql.find(_LOG, condition, server=server, before=interaction, most=most)
