"""The queries for the winners of weeks that have ended."""

from bot.store import rows
from bot.store.buffer import Queries
from bot.store.declarations import OnForget, StoredTable
from bot.store.queries.boards import Placed

_WINNERS = StoredTable(
    "week_winners",
    key=["server", "user", "week"],
    users={"user": OnForget.DELETE_WITH_PLAYER},
    server="server",
    expired="week < :oldest_week",
)
_ADD = rows.insert("week_winners", ["server", "user", "week", "place", "score"])


class Weeks(Queries):
    """A later ban or /forgetme hides a winner, and promotes nobody."""

    def add_winner(self, server: int, week: int, winner: Placed) -> None:
        self._sql.hold(_ADD, winner._asdict() | {"server": server, "week": week})

    async def winners(self, server: int, week: int) -> list[Placed]:
        """Best first."""
        found = await self._sql.read(
            """SELECT place, "user", name, score FROM week_winners JOIN players USING (server, "user")
            WHERE server = :server AND week_winners.week = :week AND NOT banned ORDER BY place""",
            server=server,
            week=week,
        )
        return [Placed(**row) for row in found]
