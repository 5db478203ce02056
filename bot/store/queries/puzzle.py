"""The queries for the daily puzzle."""

from msgspec import Struct, field, json

from bot.store import rows
from bot.store.buffer import Queries
from bot.store.declarations import OnForget, RecordTable, StoredTable
from bot.store.queries.boards import Standings, read_standings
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
    answer_event: int = 0  # The event of the last answer. Of tied players, the earlier is listed first.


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
_SAVE_SCORE = rows.upsert("puzzle_scores", [*_SCORES.key, "score", "tiebreak", "answer_event"], _SCORES.key)
_FORGOTTEN_TRIES = StoredTable(
    "forgotten_tries",
    key=["user_hash", "day"],
    users={"user_hash": OnForget.KEEP_HASH},
    server=None,
    expired="until <= :now",
)
_NOTE_FORGOTTEN = rows.upsert("forgotten_tries", [*_FORGOTTEN_TRIES.key, "until"], _FORGOTTEN_TRIES.key)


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
        self._sql.hold(
            _SAVE_SCORE, key | {"score": score, "tiebreak": tiebreak, "answer_event": attempt.answer_event}
        )

    def note_forgotten(self, user_hash: bytes, day: int, until: float) -> None:
        """Remembers that a user who is about to be forgotten has seen this day's puzzle."""
        self._sql.hold(_NOTE_FORGOTTEN, {"user_hash": user_hash, "day": day, "until": until})

    async def was_forgotten(self, user_hash: bytes, day: int) -> bool:
        """Whether the user had a try at this day's puzzle, which /forgetme has deleted."""
        query = "SELECT day FROM forgotten_tries WHERE user_hash = :hash AND day = :day"
        return bool(await self._sql.read(query, hash=user_hash, day=day))

    async def day_standings(self, server: int, day: int) -> Standings:
        """The day's top five, of those who answered anything."""
        scores = """
            SELECT "user", name, score, tiebreak FROM puzzle_scores JOIN players USING (server, "user")
            WHERE server = :server AND day = :day AND score + tiebreak > 0 AND NOT banned"""
        order = 'score DESC, tiebreak, answer_event, "user"'
        return await read_standings(self._sql, scores, order, server=server, day=day)
