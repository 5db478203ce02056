"""The queries for the puzzle and the practice."""

from msgspec import json

from bot.store import rows
from bot.store.buffer import Buffer
from bot.store.records import Question, Student

_READ = f'SELECT {rows.listed(Student.__struct_fields__, "students")} FROM students WHERE "user" = :user'
_SAVE = rows.upsert("students", Student.__struct_fields__, key=["user"])
_ADD_PUZZLE = rows.insert("puzzles", ["day", "questions"]) + " ON CONFLICT (day) DO NOTHING"


class Students:
    def __init__(self, sql: Buffer) -> None:
        self._sql = sql

    async def get(self, user: int) -> Student:
        """A newcomer's record is not stored until it is saved."""
        found = await self._sql.read(_READ, user=user)
        return rows.record_from(found[0], Student) if found else Student(user)

    def save(self, student: Student) -> None:
        self._sql.hold(_SAVE, rows.row_of(student))

    async def puzzle(self, day: int) -> list[Question] | None:
        row = await self._sql.lookup(
            ("puzzle", day), dict, "SELECT questions FROM puzzles WHERE day = :day", day=day
        )
        return json.decode(row["questions"], type=list[Question]) if row else None

    async def add_puzzle(self, day: int, questions: list[Question]) -> None:
        """The first that is stored for a day stays."""
        await self._sql.write(_ADD_PUZZLE, day=day, questions=rows.to_json(questions))
