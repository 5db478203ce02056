"""Draws numbers from the sequences before they are needed, so that needing one costs no trip."""

from bot.store.database import Row, Series
from bot.store.postgres.connection import Connection

# Numbers that are left over are kept only if no other process has drawn a higher one since.
_DRAW = """
    WITH kept AS MATERIALIZED (
        SELECT number FROM generate_series(CAST(:first AS int8), CAST(:last AS int8)) AS number
        WHERE pg_sequence_last_value(:sequence) = :last)
    SELECT number FROM kept
    UNION ALL SELECT nextval(:sequence) FROM generate_series(1, :wanted - (SELECT count(*) FROM kept))"""
# A deal at a full table can give each seat its first chips, take its bet and pay it.
_EVENTS_IN_A_DEAL = 18


class Numbers:
    """A process that has the database to itself skips no number while it runs."""

    def __init__(self) -> None:
        self._left: dict[Series, list[Row]] = {}
        self._wanted: dict[Series, int] = {}

    def draw_ahead(self, db: Connection, actions: int) -> None:
        """Has the next trip draw what this many actions usually need. Call it after asking for the locks."""
        self._wanted = {"round": actions, "table": 1, "event": _EVENTS_IN_A_DEAL + 2 * actions}
        for series in self._wanted:
            self._draw(db, series)

    async def next(self, db: Connection, series: Series) -> int:
        """Draws twice as many whenever they run out."""
        if not self._left[series]:
            self._wanted[series] *= 2
            self._draw(db, series)
            await db.trip()
        return int(self._left[series].pop(0)["number"])

    def _draw(self, db: Connection, series: Series) -> None:
        left, first, last = [row["number"] for row in self._left.get(series, [])], None, None
        if left and left[-1] - left[0] == len(left) - 1:  # A gap is another process's number.
            first, last = left[0], left[-1]
        values = {"sequence": f"last_{series}", "wanted": self._wanted[series], "first": first, "last": last}
        self._left[series] = db.send(_DRAW, values)
