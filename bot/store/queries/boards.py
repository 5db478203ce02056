"""The queries for the boards."""

from enum import StrEnum
from typing import NamedTuple

from bot.store import rows
from bot.store.buffer import Queries
from bot.store.declarations import OnForget, StoredTable
from bot.store.queries.players import SavedPlayer

TOP = 5  # How many places a board shows.


class Board(StrEnum):
    STREAKS = "streaks"
    WEEK = "week"
    PUZZLE = "puzzle"
    CHIPS = "chips"
    WINNERS = "winners"


class Score(NamedTuple):
    """A row of a board. Of equal scores, the lower tiebreak is ahead."""

    user: int
    name: str
    score: int
    tiebreak: int


class Placed(NamedTuple):
    """A row of a result that is settled. Rows that have since been hidden leave gaps in the places."""

    place: int
    user: int
    name: str
    score: int


class _Ranking(NamedTuple):
    """The table and columns of a board. `ranked` must match the condition of the board's index."""

    table: str
    score: str
    tiebreak: str
    ranked: str


_RANKINGS = {
    Board.STREAKS: _Ranking("players", "best", "best_event", "best > 0 AND NOT banned"),
    Board.CHIPS: _Ranking("players", "chips", "chips_event", "has_bet AND NOT banned"),
    **{
        board: _Ranking(
            "week_scores",
            "score",
            "tiebreak",
            f"board = '{board}' AND week = :week AND score > 0 AND NOT banned",
        )
        for board in (Board.WEEK, Board.PUZZLE)
    },
}
_WEEK_SCORES = StoredTable(
    "week_scores",
    key=["server", "user", "board", "week"],
    users={"user": OnForget.DELETE_WITH_PLAYER},
    server="server",
    expired="week < :oldest_week",
)
_WEEK_COLUMNS = [*_WEEK_SCORES.key, "score", "tiebreak", "banned"]
_SAVE_WEEK = rows.upsert("week_scores", _WEEK_COLUMNS, key=_WEEK_SCORES.key)
_ENTER_WEEK = rows.insert("week_scores", _WEEK_COLUMNS, "ON CONFLICT DO NOTHING")


class Boards(Queries):
    """`week` matters only to the boards that start afresh each week."""

    async def top(self, server: int, board: Board, most: int, week: int = 0) -> list[Score]:
        """The best `most` rows, best first."""
        ranking = _RANKINGS[board]
        found = await self._sql.read(
            f'{_scores(ranking)} ORDER BY {ranking.score} DESC, {ranking.tiebreak}, "user" LIMIT :most',
            server=server,
            week=week,
            most=most,
        )
        return [Score(**row) for row in found]

    async def score(self, server: int, board: Board, user: int, week: int = 0) -> Score | None:
        """The user's row, if they are on the board."""
        query = f'{_scores(_RANKINGS[board])} AND "user" = :user'
        found = await self._sql.read(query, server=server, week=week, user=user)
        return Score(**found[0]) if found else None

    async def place(self, server: int, board: Board, own: Score, lowest: int, week: int = 0) -> int | None:
        """The place of a row below the top. None below `lowest`, where counting stops to bound its cost."""
        table, score, tiebreak, ranked = _RANKINGS[board]
        rivals = f"SELECT 1 FROM {table} WHERE server = :server AND {ranked}"
        ahead = await self._sql.value(
            f"""SELECT count(*) FROM (
                {rivals} AND {score} > :score
                UNION ALL {rivals} AND {score} = :score AND {tiebreak} < :tiebreak LIMIT :lowest
            ) AS rivals""",
            server=server,
            week=week,
            score=own.score,
            tiebreak=own.tiebreak,
            lowest=lowest,
        )
        return ahead + 1 if ahead < lowest else None

    def save_week_score(
        self, player: SavedPlayer, board: Board, week: int, score: int, tiebreak: int
    ) -> None:
        self._sql.hold(_SAVE_WEEK, _week_row(player, board, week, score, tiebreak))

    def enter_week(self, player: SavedPlayer, board: Board, week: int) -> None:
        """Gives the player a row to `add_to_week`, unless they have one."""
        self._sql.hold(_ENTER_WEEK, _week_row(player, board, week, 0, 0))

    async def add_to_week(
        self, server: int, user: int, board: Board, week: int, score: int, tiebreak: int
    ) -> None:
        """Adds to the score and the tiebreak of the row that `enter_week` made."""
        await self._sql.write(
            """UPDATE week_scores SET score = score + :score, tiebreak = tiebreak + :tiebreak
            WHERE server = :server AND "user" = :user AND board = :board AND week = :week""",
            server=server,
            user=user,
            board=board.value,
            week=week,
            score=score,
            tiebreak=tiebreak,
        )


def _scores(ranking: _Ranking) -> str:
    return f"""
        SELECT "user", {ranking.score} AS score, {ranking.tiebreak} AS tiebreak, (
            SELECT name FROM players WHERE players.server = ranked.server AND players."user" = ranked."user"
        ) AS name
        FROM {ranking.table} AS ranked WHERE server = :server AND {ranking.ranked}"""


def _week_row(player: SavedPlayer, board: Board, week: int, score: int, tiebreak: int) -> dict[str, object]:
    key = {"server": player.server, "user": player.user, "board": board.value, "week": week}
    return {**key, "score": score, "tiebreak": tiebreak, "banned": player.banned}
