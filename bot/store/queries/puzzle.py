"""The queries for the daily puzzle."""

from msgspec import json

from bot.store import rows
from bot.store.buffer import Queries
from bot.store.records import PuzzleTry, Question, Score

_TRIES = rows.RecordTable("puzzle_tries", PuzzleTry, key=["user", "day"])
_SAVE_SCORE = rows.upsert(
    "puzzle_scores", ["server", "user", "day", "score", "tiebreak"], key=["server", "user", "day"]
)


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
        await self._sql.write(
            'DELETE FROM puzzle_tries WHERE "user" = :user AND day = :day', user=user, day=day
        )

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
