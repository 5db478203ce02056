"""What the store needs from SQLite or PostgreSQL. The rest of the store is the same for both."""

import re
from asyncio import Future
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from msgspec import Struct

from bot.store.backups import journal

if TYPE_CHECKING:
    from bot.store.transaction import Transaction

Row = dict[str, Any]
Values = Mapping[str, object]
Series = Literal["round", "table", "event"]
RunStatement = Callable[[str, Values], Future[list[Row]]]  # Queues one statement for the next commit.


class Scope(Struct, frozen=True):
    """Whose rows some work changes, so that a database with several writers knows what to lock."""

    server: int | None = None
    user: int | None = None
    everything: bool = False
    # The next two lock nothing. They say what the transaction's first reads should fetch.
    channel: int = 0
    interaction: int = 0


class Insert(NamedTuple):
    """An INSERT without its values, so that many rows can be sent with one statement."""

    table: str
    columns: tuple[str, ...]
    on_conflict: str = ""

    def sql(self, values: str) -> str:
        """The whole statement. `values` is the text after VALUES, in the driver's placeholders."""
        columns = ", ".join(f'"{column}"' for column in self.columns)
        return f"INSERT INTO {self.table} ({columns}) VALUES {values} {self.on_conflict}"

    def can_change(self, query: str) -> bool:
        """Whether the query names this table, and so may see the new rows."""
        return self.table in query and re.search(rf"\b{self.table}\b", query) is not None


class ErrorKind(Enum):
    """What a database's error means for the work that met it."""

    TEMPORARY = auto()  # Such as a lock: wait, and run the work again.
    LASTING = auto()  # Such as a full disk: tell the players.


class Database(Protocol):
    """An open database, used by one transaction at a time. Queries name their values, as in `:server`."""

    name: str  # For the log, so it holds no password.

    async def begin(self, scopes: Collection[Scope]) -> "Transaction":
        """Starts a transaction that no other writer to these scopes can overlap, unless they are `busy`."""

    async def busy(self) -> Collection[Scope]:
        """The scopes that another process holds just now. Their work must wait for a later transaction."""

    async def fetch(self, sql: str, values: Values) -> list[Row]:
        """Runs one statement, and returns its rows."""

    async def insert_all(self, inserts: Mapping[Insert, Sequence[Values]]) -> None:
        """Inserts each statement's rows, in order."""

    async def next_number(self, series: Series) -> int:
        """A new number in the series, higher than any used by a transaction that has already ended."""

    async def commit(self) -> None:
        """Returns once the transaction is on disk."""

    async def rollback(self) -> None:
        """Ends the transaction, if there is one. Never raises."""

    def lock(self, name: str, run: RunStatement) -> AbstractAsyncContextManager[None]:
        """Keeps every other process from holding the lock of this name."""

    async def add_to_journal(self, entry: journal.Entry) -> None:
        """Writes the entry beside the backups at once, and so before this transaction commits."""

    async def checkpoint(self, idle: float) -> None:
        """Gathers the latest commits into the main file, between transactions. `idle` is as for `scrub`."""

    async def scrub(self, idle: float) -> None:
        """Clears the traces of forgotten players from the disk, between transactions.

        Nobody has played for `idle` seconds. Cancelling it stops it promptly.
        """

    def error_kind(self, error: Exception) -> ErrorKind | None:
        """None if the error is a bug of ours, and not the database's fault."""

    def cause(self, error: Exception) -> str:
        """The error in a few words, for the log."""
