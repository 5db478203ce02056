"""What the store needs from a database. Everything else in the store is the same for every database."""

from collections.abc import Collection, Mapping, Sequence
from enum import Enum, auto
from typing import Any, Literal, NamedTuple, Protocol

Row = dict[str, Any]
Values = Mapping[str, object]
Counter = Literal["round", "table", "event"]


class Scope(NamedTuple):
    """Whose rows some work changes, so that a database with several writers knows what to lock."""

    server: int | None = None
    user: int | None = None
    everything: bool = False


class Trouble(Enum):
    """What a database's error means for the work that met it."""

    PASSING = auto()  # Such as a lock: wait, and run the work again.
    LASTING = auto()  # Such as a full disk: tell the players.


class Connection(Protocol):
    """One connection, used by one transaction at a time. Queries name their values, as in `:server`."""

    name: str  # For the log, so it holds no password.

    async def begin(self, scopes: Collection[Scope]) -> None: ...

    async def fetch(self, sql: str, values: Values) -> list[Row]: ...

    async def execute_many(self, sql: str, rows: Sequence[Values]) -> None: ...

    async def next_number(self, counter: Counter) -> int:
        """Higher than every number that this counter has given to a committed transaction."""

    async def commit(self) -> None: ...

    async def rollback(self) -> None:
        """Never raises."""

    async def scrub(self, now: float) -> None:
        """Clears the traces of forgotten players from the disk. It runs between transactions."""

    def trouble(self, error: Exception) -> Trouble | None:
        """None if the error is a bug of ours, and not the database's fault."""
