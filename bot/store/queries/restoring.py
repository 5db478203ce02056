"""The queries with which a restore finds what it must change. They may read a whole table."""

from collections.abc import AsyncIterator

from bot.store.buffer import Queries
from bot.store.declarations import DECLARED, OnForget

IDS_IN_A_PAGE = 10_000


class Restoring(Queries):
    """These queries run on a copy of the backup, so a slow one holds up no click."""

    async def open_rounds(self, after: int, most: int) -> list[int]:
        """The numbers of the next rounds after this number that have not ended."""
        query = "SELECT id FROM rounds WHERE id > :after AND ended_at IS NULL ORDER BY id LIMIT :most"
        return [row["id"] for row in await self._sql.read(query, after=after, most=most)]

    async def mark_schedules(self) -> None:
        """Has the bot look at every server's posts as it starts, and pass over whatever is due by then.

        That is left to the bot, because only Discord can be trusted for the time.
        """
        for table in ("announcements", "weekly_tournaments"):
            await self._sql.write(f"UPDATE {table} SET restored = true")
            await self._sql.write(f"UPDATE {table} SET due_at = 0 WHERE due_at IS NOT NULL")

    async def users(self) -> AsyncIterator[int]:
        """Every user who has a row that /forgetme would delete or change. An id may be repeated."""
        for table in DECLARED.values():
            for column, on_forget in table.users.items():
                if on_forget in (OnForget.DELETE_ROW, OnForget.SET_TO_0):
                    async for user in self._ids(table.name, column):
                        yield user

    async def servers(self) -> AsyncIterator[int]:
        """Every server and group chat of which anything is stored. One may come more than once."""
        for table in DECLARED.values():
            if table.server and not table.goes_with_player:
                async for server in self._ids(table.name, table.server):
                    yield server

    async def _ids(self, table: str, column: str) -> AsyncIterator[int]:
        query = f"""SELECT DISTINCT "{column}" AS id FROM {table} WHERE "{column}" > :after
            ORDER BY 1 LIMIT {IDS_IN_A_PAGE}"""
        after = 0
        while page := await self._sql.read(query, after=after):
            for row in page:
                yield row["id"]
            after = page[-1]["id"]

    async def skip_events_to(self, event: int) -> None:
        """Makes every later event higher than this one. Only SQLite counts them in `house`."""
        await self._sql.write("UPDATE house SET last_event = :event", event=event)
