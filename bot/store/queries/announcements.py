"""The queries for the weekly and daily posts."""

from bot.store import rows
from bot.store.buffer import Queries
from bot.store.records import Announcement

_ANNOUNCEMENTS = rows.RecordTable("announcements", Announcement, key=["server"])


class Announcements(Queries):
    """A server has a row while its posts are on, or after a refusal by Discord has turned them off."""

    async def get(self, server: int) -> Announcement | None:
        return await self._sql.get(_ANNOUNCEMENTS, server)

    def save(self, announcement: Announcement) -> None:
        self._sql.save(_ANNOUNCEMENTS, announcement)

    async def stop(self, server: int) -> None:
        await self._sql.write("DELETE FROM announcements WHERE server = :server", server=server)

    async def due_times(self) -> list[tuple[int, float]]:
        """Each server whose posts are on, and when to look for its next."""
        found = await self._sql.read("SELECT server, due_at FROM announcements WHERE due_at IS NOT NULL")
        return [(row["server"], row["due_at"]) for row in found]
