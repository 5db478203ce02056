"""The queries for announcing each week's winners."""

from bot.store import rows
from bot.store.buffer import Buffer
from bot.store.queries.boards import ON_WEEK_BOARD
from bot.store.records import Announcement

_READ = rows.select(Announcement, "announcements")
_SAVE = rows.upsert("announcements", rows.columns_of(Announcement), key=["server"])


class Announcements:
    """A server has a row only while its announcements are on."""

    def __init__(self, sql: Buffer) -> None:
        self._sql = sql

    async def get(self, server: int) -> Announcement | None:
        found = await self._sql.read(f"{_READ} WHERE server = :server", server=server)
        return rows.record_from(found[0], Announcement) if found else None

    def save(self, announcement: Announcement) -> None:
        self._sql.hold(_SAVE, rows.row_of(announcement))

    async def stop(self, server: int) -> None:
        await self._sql.write("DELETE FROM announcements WHERE server = :server", server=server)

    async def awaiting(self, week: int, after: int, most: int) -> list[int]:
        """The servers with ids above `after` that have streaks in this week, and have not announced it."""
        found = await self._sql.read(
            f"""SELECT server FROM announcements WHERE server > :after AND week < :week AND EXISTS (
                SELECT 1 FROM week_scores WHERE week_scores.server = announcements.server
                    AND board = 'week' AND week_scores.week = :week AND {ON_WEEK_BOARD})
            ORDER BY server LIMIT :most""",
            week=week,
            after=after,
            most=most,
        )
        return [row["server"] for row in found]
