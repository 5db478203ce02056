"""The two boards: ranking them, and resetting them."""

from bot.store.records import Board, Player, Score
from bot.store.statements import Statements
from bot.store.upkeep import LEDGER_SUM

# A board's score, what breaks a tie, and who is on it. Each matches an index.
_BOARDS = {
    Board.STREAKS: ("best", "best_event", "best > 0"),
    Board.CHIPS: ("chips", "chips_event", "has_bet"),
}


class Boards:
    def __init__(self, sql: Statements) -> None:
        self._sql = sql

    async def top(self, server: int, board: Board, most: int) -> list[Score]:
        score, event, ranked = _BOARDS[board]
        found = await self._sql.read(
            f"SELECT user, name, {score} FROM players WHERE server = ? AND {ranked} "
            f"ORDER BY {score} DESC, {event} LIMIT ?",
            *(server, most),
        )
        return [Score(*row) for row in found]

    async def place(self, player: Player, board: Board, lowest: int) -> int | None:
        """None below `lowest`. Counting stops there, so that its cost does not grow with the server."""
        score, event, ranked = _BOARDS[board]
        rivals = f"SELECT 1 FROM players WHERE server = ?1 AND {ranked}"
        ((ahead,),) = await self._sql.read(
            f"SELECT count(*) FROM ({rivals} AND {score} > ?2 "
            f"UNION ALL {rivals} AND {score} = ?2 AND {event} < ?3 LIMIT ?4)",
            *(player.server, getattr(player, score), getattr(player, event), lowest),
        )
        return int(ahead) + 1 if ahead < lowest else None

    async def reset_streaks(self, server: int, user: int | None) -> None:
        await self._sql.write(
            f"UPDATE players SET streak = 0, best = 0, best_round = NULL WHERE {_whom(user)} AND best > 0",
            *(server, user),
        )

    async def reset_chips(self, server: int, user: int | None, chips: int, event: int, at: float) -> None:
        # Measured against the ledger, so that a reset also mends a balance that was edited by hand.
        opened = f"{_whom(user)} AND chips IS NOT NULL"
        await self._sql.write(
            f"""INSERT INTO ledger SELECT server, user, ?4, ?3 - {LEDGER_SUM} AS amount, 'reset', NULL, ?5
            FROM players WHERE {opened} AND amount != 0""",
            *(server, user, chips, event, at),
        )
        await self._sql.write(f"UPDATE players SET chips = ?3 WHERE {opened}", server, user, chips)


def _whom(user: int | None) -> str:
    return "server = ?1 AND ?2 IS NULL" if user is None else "server = ?1 AND user = ?2"
