"""The boards: ranking them, and resetting them."""

from bot.store.buffer import Buffer
from bot.store.records import Board, SavedPlayer, Score
from bot.store.upkeep import LEDGER_SUM

# A board's score, what breaks a tie, and who is on it. Each matches an index.
_BOARDS = {
    Board.STREAKS: ("best", "best_event", "best > 0"),
    Board.CHIPS: ("chips", "chips_event", "has_bet"),
}
_USERS = 'server = :server AND "user" BETWEEN :first AND :last'


class Boards:
    def __init__(self, sql: Buffer) -> None:
        self._sql = sql

    async def top(self, server: int, board: Board, most: int) -> list[Score]:
        score, event, ranked = _BOARDS[board]
        found = await self._sql.read(
            f"""SELECT "user", name, {score} AS score FROM players WHERE server = :server AND {ranked}
            ORDER BY {score} DESC, {event} LIMIT :most""",
            server=server,
            most=most,
        )
        return [Score(**row) for row in found]

    async def place(self, player: SavedPlayer, board: Board, lowest: int) -> int | None:
        """None below `lowest`. Counting stops there, so that its cost does not grow with the server."""
        score, event, ranked = _BOARDS[board]
        rivals = f"SELECT 1 FROM players WHERE server = :server AND {ranked}"
        (row,) = await self._sql.read(
            f"""SELECT count(*) AS ahead FROM (
                {rivals} AND {score} > :score
                UNION ALL {rivals} AND {score} = :score AND {event} < :event LIMIT :lowest) AS rivals""",
            server=player.server,
            score=getattr(player, score),
            event=getattr(player, event),
            lowest=lowest,
        )
        return row["ahead"] + 1 if row["ahead"] < lowest else None

    async def reset_streaks(self, server: int, first: int, last: int) -> None:
        """For the users whose ids are from `first` to `last`."""
        await self._sql.write(
            f"UPDATE players SET streak = 0, best = 0, best_round = NULL WHERE {_USERS} AND best > 0",
            server=server,
            first=first,
            last=last,
        )

    async def reset_chips(
        self, server: int, first: int, last: int, chips: int, event: int, at: float
    ) -> None:
        """The entry is measured against the ledger, so a reset also mends a balance edited by hand."""
        values = {"server": server, "first": first, "last": last, "chips": chips}
        await self._sql.write(
            f"""INSERT INTO ledger (server, "user", event, amount, reason, at)
            SELECT server, "user", :event, :chips - {LEDGER_SUM}, 'reset', :at
            FROM players WHERE {_USERS} AND chips IS NOT NULL AND {LEDGER_SUM} != :chips""",
            event=event,
            at=at,
            **values,
        )
        await self._sql.write(
            f"UPDATE players SET chips = :chips WHERE {_USERS} AND chips IS NOT NULL", **values
        )
