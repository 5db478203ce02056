"""The queries for the winners of weeks that have ended."""

from collections.abc import Sequence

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
_CROWNS_AT_A_TIME = 500  # A statement can take only so many values.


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

    async def crown(self, server: int, users: Sequence[int], until: float) -> None:
        """Has these players wear a crown until then."""
        for first in range(0, len(users), _CROWNS_AT_A_TIME):
            named = {f"user{n}": user for n, user in enumerate(users[first : first + _CROWNS_AT_A_TIME])}
            await self._sql.write(
                f"""UPDATE players SET crown_until = :until
                WHERE server = :server AND "user" IN ({", ".join(f":{name}" for name in named)})""",
                server=server,
                until=until,
                **named,
            )
