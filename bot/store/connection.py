"""What the store needs from a database. Everything else in the store is the same for every database."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from enum import Enum, auto
from typing import Any, Literal, Protocol

from msgspec import Struct

Row = dict[str, Any]
Values = Mapping[str, object]
Series = Literal["round", "table", "event"]


class Scope(Struct, frozen=True):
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

    async def begin(self, scopes: Collection[Scope]) -> bool:
        """Returns whether another connection may have changed the database since our last transaction."""

    async def fetch(self, sql: str, values: Values) -> list[Row]: ...

    async def execute_all(self, statements: Mapping[str, Sequence[Values]]) -> None:
        """Runs each `INSERT … VALUES` for each of its rows, in order."""

    async def next_number(self, series: Series) -> int:
        """Unique, and higher than any that this series gave to a transaction that ended before this one."""

    async def commit(self) -> None: ...

    async def rollback(self) -> None:
        """Never raises."""

    def alone(self, name: str) -> AbstractAsyncContextManager[None]:
        """Keeps every other process from holding the lock of this name."""

    async def scrub(self, now: float, idle: float) -> None:
        """Clears the traces of forgotten players from the disk, between transactions.

        Nobody has played for `idle` seconds. Cancelling it stops it promptly.
        """

    def trouble(self, error: Exception) -> Trouble | None:
        """None if the error is a bug of ours, and not the database's fault."""

    def cause(self, error: Exception) -> str:
        """A trouble in a few words, for the log."""
