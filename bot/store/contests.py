"""The queries for bans and announcements."""

from bot.store import rows
from bot.store.boards import ON_WEEK_BOARD
from bot.store.buffer import Buffer
from bot.store.records import Announcement

_BAN = rows.insert("bans", ["server", "user_hash"]) + " ON CONFLICT (server, user_hash) DO NOTHING"
_THE_BAN = "FROM bans WHERE server = :server AND user_hash = :user_hash"
_READ = f"SELECT {rows.listed(Announcement.__struct_fields__, 'announcements')} FROM announcements"
_SAVE = rows.upsert("announcements", Announcement.__struct_fields__, key=["server"])


class Contests:
    def __init__(self, sql: Buffer) -> None:
        self._sql = sql

    async def is_banned(self, server: int, user_hash: bytes) -> bool:
        return bool(
            await self._sql.read_about(
                "bans", f"SELECT server {_THE_BAN}", server=server, user_hash=user_hash
            )
        )

    async def set_banned(self, server: int, user: int, user_hash: bytes, banned: bool) -> None:
        await self._sql.write(_BAN if banned else f"DELETE {_THE_BAN}", server=server, user_hash=user_hash)
        for table in ("players", "week_scores"):
            await self._sql.write(
                f'UPDATE {table} SET banned = :banned WHERE server = :server AND "user" = :user',
                server=server,
                user=user,
                banned=banned,
            )

    async def announcement(self, server: int) -> Announcement | None:
        found = await self._sql.read(f"{_READ} WHERE server = :server", server=server)
        return rows.record_from(found[0], Announcement) if found else None

    def save_announcement(self, announcement: Announcement) -> None:
        self._sql.hold(_SAVE, rows.row_of(announcement))

    async def stop_announcing(self, server: int) -> None:
        await self._sql.write("DELETE FROM announcements WHERE server = :server", server=server)

    async def awaiting_announcement(self, week: int, after: int, most: int) -> list[int]:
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
