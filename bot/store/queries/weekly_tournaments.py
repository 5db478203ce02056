"""The queries for the plan by which a server holds a tournament every Sunday."""

from msgspec import Struct, field

from bot.store.buffer import Queries
from bot.store.declarations import RecordTable


class WeeklyPlan(Struct):
    """Where a server holds its weekly tournament, and the last weeks in which it was held and skipped."""

    server: int
    channel: int | None  # None once an admin has stopped it.
    locale: str
    started_week: int = 0  # The last week in which one started.
    skipped_week: int = 0  # The last week that went without one. Setting up again undoes that.
    error_code: int | None = field(default=None, name="refusal")  # If Discord refused the last opening post.
    due_at: float | None = None  # When to look whether one should start.
    restored: bool = False  # Whether it comes from a backup, and has not been looked at since.


_PLANS = RecordTable(
    "weekly_tournaments", WeeklyPlan, key=["server"], users={}, server="server", expired=None
)


class WeeklyTournaments(Queries):
    """A server has a plan from the first time that an admin presses Set up here."""

    async def get(self, server: int) -> WeeklyPlan | None:
        return await self._sql.get(_PLANS, server)

    def save(self, plan: WeeklyPlan) -> None:
        self._sql.save(_PLANS, plan)

    async def due_times(self) -> list[tuple[int, float]]:
        """Each server whose weekly tournament is on, and when to look whether one should start."""
        found = await self._sql.read("SELECT server, due_at FROM weekly_tournaments WHERE due_at IS NOT NULL")
        return [(row["server"], row["due_at"]) for row in found]
