"""The queries for the daily puzzle."""

from msgspec import Struct, field, json

from bot.store import rows
from bot.store.buffer import Queries
from bot.store.declarations import OnForget, RecordTable, StoredTable
from bot.store.queries.boards import Score
from rules import Move


class Question(Struct, frozen=True):
    """A position of the puzzle or the practice."""

    cards: str  # The hand and then the up card, with commas between.
    values: dict[Move, float]  # Each legal move's expected gain, in bets.


class PuzzleTry(Struct):
    """One user's try at one day's puzzle, across all servers."""

    user: int
    day: int
    answers: list[Move] = field(default_factory=list)
    ranked: bool = True
    shared: bool = False
    run: int = 1  # How many puzzles in a row end with this one, once it is finished.


_PUZZLES = StoredTable("puzzles", key=["day"], users={}, server=None, expired="day < :oldest_day")
_TRIES = RecordTable(
    "puzzle_tries",
    PuzzleTry,
    key=["user", "day"],
    users={"user": OnForget.DELETE_ROW},
    server=None,
    expired=None,
)
_SCORES = StoredTable(
    "puzzle_scores",
    key=["server", "user", "day"],
    users={"user": OnForget.DELETE_WITH_PLAYER},
    server="server",
    expired="day < :oldest_day",
)
_SAVE_SCORE = rows.upsert("puzzle_scores", [*_SCORES.key, "score", "tiebreak"], _SCORES.key)


class Puzzle(Queries):
    """Each day's questions, each user's tries, and their scores in each server."""

    async def questions(self, day: int) -> list[Question] | None:
        """None until `add_questions` has stored the day's questions."""
        row = await self._sql.lookup(
            ("puzzle", day), "SELECT questions FROM puzzles WHERE day = :day", day=day
        )
        return json.decode(row["questions"], type=list[Question]) if row else None

    async def add_questions(self, day: int, questions: list[Question]) -> None:
        """Stores a day's questions, unless it has some already."""
        await self._sql.write(
            "INSERT INTO puzzles (day, questions) VALUES (:day, :questions) ON CONFLICT DO NOTHING",
            day=day,
            questions=rows.to_json(questions),
        )

    async def tries(self, user: int) -> dict[int, PuzzleTry]:
        """The user's tries by day, oldest first."""
        tries = await self._sql.find(_TRIES, '"user" = :user ORDER BY day', user=user)
        return {attempt.day: attempt for attempt in tries}

    def save_try(self, attempt: PuzzleTry) -> None:
        self._sql.save(_TRIES, attempt)

    async def delete_try(self, user: int, day: int) -> None:
        await self._sql.delete(_TRIES, user, day)

    async def servers_of(self, attempt: PuzzleTry) -> list[int]:
        """The servers in which the try counts."""
        found = await self._sql.read(
            """SELECT server FROM players JOIN puzzle_scores USING (server, "user")
            WHERE players."user" = :user AND day = :day""",
            user=attempt.user,
            day=attempt.day,
        )
        return [row["server"] for row in found]

    def save_score(self, server: int, attempt: PuzzleTry, score: int, tiebreak: int) -> None:
        key = {"server": server, "user": attempt.user, "day": attempt.day}
        self._sql.hold(_SAVE_SCORE, key | {"score": score, "tiebreak": tiebreak})

    async def best_of_day(self, server: int, day: int, most: int) -> list[Score]:
        """The best scores of those who answered anything, best first."""
        found = await self._sql.read(
            """SELECT "user", name, score, tiebreak FROM puzzle_scores JOIN players USING (server, "user")
            WHERE server = :server AND day = :day AND score + tiebreak > 0 AND NOT banned
            ORDER BY score DESC, tiebreak, "user" LIMIT :most""",
            server=server,
            day=day,
            most=most,
        )
        return [Score(**row) for row in found]
