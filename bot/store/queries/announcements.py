"""The queries for the weekly and daily posts."""

from msgspec import Struct, field

from bot.store.buffer import Queries
from bot.store.declarations import RecordTable


class Announcement(Struct):
    """Where a server's weekly winners are posted, and each day's best at the puzzle if it wants them."""

    server: int
    channel: int
    locale: str
    week: int  # The last week that has been posted, or passed over.
    puzzle: bool = False
    day: int = 0  # Likewise, the last day.
    error_code: int | None = field(default=None, name="refusal")  # If Discord has stopped the posts.
    due_at: float | None = None  # When to look for something to post.
    pings: bool = False  # Whether the weekly post pings its winners, which only Set up here turns on.
    restored: bool = False  # Whether it comes from a backup, and has not been looked at since.


_ANNOUNCEMENTS = RecordTable(
    "announcements", Announcement, key=["server"], users={}, server="server", expired=None
)


class Announcements(Queries):
    """A server has a row while its posts are on, or after a refusal by Discord has turned them off."""

    async def get(self, server: int) -> Announcement | None:
        return await self._sql.get(_ANNOUNCEMENTS, server)

    def save(self, announcement: Announcement) -> None:
        self._sql.save(_ANNOUNCEMENTS, announcement)

    async def stop(self, server: int) -> None:
        await self._sql.delete(_ANNOUNCEMENTS, server)

    async def due_times(self) -> list[tuple[int, float]]:
        """Each server whose posts are on, and when to look for its next."""
        found = await self._sql.read("SELECT server, due_at FROM announcements WHERE due_at IS NOT NULL")
        return [(row["server"], row["due_at"]) for row in found]
