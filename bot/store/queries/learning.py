"""The queries for the puzzle and the practice."""

from msgspec import json

from bot.store import rows
from bot.store.buffer import Buffer
from bot.store.records import Learning, Question

_READ = f'{rows.select(Learning, "students")} WHERE "user" = :user'
_SAVE = rows.upsert("students", rows.columns_of(Learning), key=["user"])


class LearningRecords:
    """Each user's record, and each day's puzzle."""

    def __init__(self, sql: Buffer) -> None:
        self._sql = sql

    async def get(self, user: int) -> Learning:
        """A newcomer's record is not stored until it is saved."""
        found = await self._sql.read(_READ, user=user)
        return rows.record_from(found[0], Learning) if found else Learning(user)

    def save(self, learning: Learning) -> None:
        self._sql.hold(_SAVE, rows.row_of(learning))

    async def puzzle(self, day: int) -> list[Question] | None:
        """None until `add_puzzle` has stored the day's questions."""
        row = await self._sql.lookup(
            ("puzzle", day), "SELECT questions FROM puzzles WHERE day = :day", day=day
        )
        return json.decode(row["questions"], type=list[Question]) if row else None

    async def add_puzzle(self, day: int, questions: list[Question]) -> None:
        """Stores a day's questions, unless it has some already."""
        await self._sql.write(
            "INSERT INTO puzzles (day, questions) VALUES (:day, :questions) ON CONFLICT DO NOTHING",
            day=day,
            questions=rows.to_json(questions),
        )
