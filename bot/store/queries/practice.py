"""The queries for the practice."""

from msgspec import Struct, field, json

from bot.store import rows
from bot.store.buffer import Buffer
from rules import Move

_SAVE = rows.upsert("practice", ["user", "state"], key=["user"])


class PracticeState(Struct):
    """One user's practice, across all servers. It is stored as JSON, so a new field needs a default."""

    missed: list[str] = field(default_factory=list)  # The cards of the last questions that they got wrong.
    question: int = 0  # The last question that they answered.
    answer: Move | None = None


class Practice:
    """A user has a row once they have answered a question, or missed one of the puzzle's."""

    def __init__(self, sql: Buffer) -> None:
        self._sql = sql

    async def get(self, user: int) -> PracticeState:
        row = await self._sql.lookup(
            ("practice", user), 'SELECT state FROM practice WHERE "user" = :user', user=user
        )
        return json.decode(row["state"], type=PracticeState) if row else PracticeState()

    def save(self, user: int, state: PracticeState) -> None:
        self._sql.hold(_SAVE, {"user": user, "state": rows.to_json(state)}, ("practice", user))
