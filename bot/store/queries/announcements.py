"""The queries for the weekly and daily posts."""

from bot.store import rows
from bot.store.buffer import Buffer
from bot.store.records import Announcement

_READ = rows.select(Announcement, "announcements")
_SAVE = rows.upsert("announcements", rows.columns_of(Announcement), key=["server"])


class Announcements:
    """A server has a row while its posts are on, or after a refusal by Discord has turned them off."""

    def __init__(self, sql: Buffer) -> None:
        self._sql = sql

    async def get(self, server: int) -> Announcement | None:
        found = await self._sql.read(f"{_READ} WHERE server = :server", server=server)
        return rows.record_from(found[0], Announcement) if found else None

    def save(self, announcement: Announcement) -> None:
        self._sql.hold(_SAVE, rows.row_of(announcement))

    async def stop(self, server: int) -> None:
        await self._sql.write("DELETE FROM announcements WHERE server = :server", server=server)

    async def due_times(self) -> list[tuple[int, float]]:
        """Each server whose posts are on, and when to look for its next."""
        found = await self._sql.read("SELECT server, due_at FROM announcements WHERE due_at IS NOT NULL")
        return [(row["server"], row["due_at"]) for row in found]
