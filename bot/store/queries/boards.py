"""The queries for the boards."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from bot.store import rows
from bot.store.buffer import Buffer, Queries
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
    """A row with its place. Equal rows share one, and a past week skips a banned or forgotten player's."""

    place: int
    user: int
    name: str
    score: int


class Standings(NamedTuple):
    """A top five. Those who share a place are listed by who got there first."""

    top: Sequence[Placed]
    more: int = 0  # How many others share the place of its last row.


class _Ranking(NamedTuple):
    """The table and columns of a board. `ranked` must match the condition of the board's index."""

    table: str
    score: str
    tiebreak: str
    ranked: str
    among_equals: str = '"user"'

    @property
    def order(self) -> str:
        return f"{self.score} DESC, {self.tiebreak}, {self.among_equals}"


_RANKINGS = {
    Board.STREAKS: _Ranking("players", "best", "best_event", "best > 0 AND NOT banned"),
    Board.CHIPS: _Ranking("players", "chips", "chips_event", "has_bet AND NOT banned"),
    **{
        board: _Ranking(
            "week_scores",
            "score",
            "tiebreak",
            f"board = '{board}' AND week = :week AND score > 0 AND NOT banned",
            'answer_event, "user"',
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
    types={"banned": bool},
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
            f"{_scores(ranking)} ORDER BY {ranking.order} LIMIT :most",
            server=server,
            week=week,
            most=most,
        )
        return [Score(**row) for row in found]

    async def standings(self, server: int, board: Board, week: int = 0) -> Standings:
        """The top five, with their places."""
        ranking = _RANKINGS[board]
        return await read_standings(self._sql, _scores(ranking), ranking.order, server=server, week=week)

    async def firsts(self, server: int, board: Board, week: int = 0) -> list[int]:
        """All the users who share first place, in the board's order."""
        ranking = _RANKINGS[board]
        ranked = f"{ranking.table} WHERE server = :server AND {ranking.ranked}"
        result = f"{ranking.score}, {ranking.tiebreak}"
        found = await self._sql.read(
            f"""SELECT "user" FROM {ranked} AND ({result}) = (
                SELECT {result} FROM {ranked} ORDER BY {ranking.score} DESC, {ranking.tiebreak} LIMIT 1)
            ORDER BY {ranking.among_equals}""",
            server=server,
            week=week,
        )
        return [row["user"] for row in found]

    async def score(self, server: int, board: Board, user: int, week: int = 0) -> Score | None:
        """The user's row, if they are on the board."""
        query = f'{_scores(_RANKINGS[board])} AND "user" = :user'
        found = await self._sql.read(query, server=server, week=week, user=user)
        return Score(**found[0]) if found else None

    async def place(self, server: int, board: Board, own: Score, lowest: int, week: int = 0) -> int | None:
        """The place of a row below the top. None below `lowest`, where counting stops to bound its cost."""
        table, score, tiebreak, ranked, _ = _RANKINGS[board]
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
        """Gives the player an empty row on the week's board, if they have none, for `add_to_puzzle_week`."""
        self._sql.hold(_ENTER_WEEK, _week_row(player, board, week, 0, 0))

    async def add_to_puzzle_week(
        self, server: int, user: int, week: int, score: int, tiebreak: int, answer_event: int
    ) -> None:
        """Adds answers to the row that `enter_week` made. `answer_event` is that of the last of them."""
        await self._sql.write(
            """UPDATE week_scores SET score = score + :score, tiebreak = tiebreak + :tiebreak,
                answer_event = CASE WHEN :event > answer_event THEN :event ELSE answer_event END
            WHERE server = :server AND "user" = :user AND board = 'puzzle' AND week = :week""",
            server=server,
            user=user,
            week=week,
            score=score,
            tiebreak=tiebreak,
            event=answer_event,
        )


async def read_standings(sql: Buffer, scores: str, order: str, /, **values: object) -> Standings:
    """The top five of a query that has the columns of a `Score`. `order` puts the best first."""
    found = [Score(**row) for row in await sql.read(f"{scores} ORDER BY {order} LIMIT {TOP + 1}", **values)]
    results = [(row.score, row.tiebreak) for row in found]
    places = [results.index(result) + 1 for result in results]
    top = [
        Placed(place, row.user, row.name, row.score) for place, row in zip(places, found[:TOP], strict=False)
    ]
    if len(found) <= TOP or places[TOP] != top[-1].place:
        return Standings(top)
    equals = await sql.value(
        f"SELECT count(*) FROM ({scores}) AS scores WHERE score = :score AND tiebreak = :tiebreak",
        score=found[TOP].score,
        tiebreak=found[TOP].tiebreak,
        **values,
    )
    return Standings(top, equals - places[:TOP].count(places[TOP]))


def _scores(ranking: _Ranking) -> str:
    return f"""
        SELECT "user", {ranking.score} AS score, {ranking.tiebreak} AS tiebreak, (
            SELECT name FROM players WHERE players.server = ranked.server AND players."user" = ranked."user"
        ) AS name
        FROM {ranking.table} AS ranked WHERE server = :server AND {ranking.ranked}"""


def _week_row(player: SavedPlayer, board: Board, week: int, score: int, tiebreak: int) -> dict[str, object]:
    key = {"server": player.server, "user": player.user, "board": board.value, "week": week}
    return {**key, "score": score, "tiebreak": tiebreak, "banned": player.banned}
