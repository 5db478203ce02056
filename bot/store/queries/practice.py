"""The queries for the practice."""

from msgspec import Struct, field, json

from bot.store import rows
from bot.store.buffer import Queries
from bot.store.declarations import OnForget, StoredTable
from rules import Move
from rules.practice import Progress


class PracticeState(Struct):
    """One user's practice, across all servers. It is stored as JSON, so a new field needs a default."""

    # The cards of the puzzle's questions that they got wrong, until a practice adds them to `progress`.
    missed: list[str] = field(default_factory=list)
    missed_with: dict[str, Move] = field(default_factory=dict)  # Their answers to those, where known.
    question: int = 0  # The number of the last question that they answered, or 0.
    progress: Progress = field(default_factory=Progress)
    # The last round that each search for mistakes has read. Round numbers are unique across servers.
    bookmarks: list[int] = field(default_factory=list)

    def keep_misses(self, missed: list[str]) -> None:
        """Sets `missed`, and drops the answers to any others."""
        self.missed = missed
        self.missed_with = {cards: move for cards, move in self.missed_with.items() if cards in missed}


_PRACTICE = StoredTable(
    "practice",
    key=["user"],
    users={"user": OnForget.DELETE_ROW},
    server=None,
    expired=None,
    types={"state": PracticeState},
)
_SAVE = rows.upsert("practice", ["user", "state"], _PRACTICE.key)


class Practice(Queries):
    """A user has a row once they have practised, or missed one of the puzzle's questions."""

    async def get(self, user: int) -> PracticeState:
        row = await self._sql.lookup(
            ("practice", user), 'SELECT state FROM practice WHERE "user" = :user', user=user
        )
        return json.decode(row["state"], type=PracticeState) if row else PracticeState()

    def save(self, user: int, state: PracticeState) -> None:
        self._sql.hold(_SAVE, {"user": user, "state": rows.to_json(state)}, ("practice", user))
