"""The store's `Database`, on aiosqlite."""

import asyncio
import sqlite3
from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from pathlib import Path

import aiosqlite

from bot.errors import Problem
from bot.store.backups import journal
from bot.store.backups.folder import BackupFolder
from bot.store.backups.stamps import read_stamp
from bot.store.database import ErrorKind, Insert, Row, RunStatement, Scope, Series, Values
from bot.store.sqlite.upkeep import FileUpkeep
from bot.store.transaction import Transaction

_OUR_MISTAKES = ("SQLITE_ERROR", "SQLITE_CONSTRAINT", "SQLITE_MISUSE", "SQLITE_MISMATCH", "SQLITE_RANGE")
_SAVE_COUNTERS = (
    "UPDATE house SET last_round = :last_round, last_table = :last_table, last_event = :last_event"
)


class _JournalFailed(Exception):
    """The journal cannot be written, so the work that needs an entry in it must not commit."""


class SqliteDatabase:
    """See `bot.store.database.Database`."""

    def __init__(self, db: aiosqlite.Connection, path: Path, backups: BackupFolder | None = None) -> None:
        self.name = str(path)
        self._db, self._backups = db, backups
        self._counters: Row = {}  # Read when a transaction first needs a number, and saved as it commits.
        self._has_caller = False  # Whether a player or an admin asked for any of the transaction's work.
        self._changes_before = 0  # The connection's count of changed rows, as the transaction began.
        self._upkeep = FileUpkeep(db)
        db.row_factory = sqlite3.Row
        # A full disk can end a transaction early. This keeps the later writes from committing one by one.
        db.isolation_level = "IMMEDIATE"

    async def begin(self, scopes: Collection[Scope]) -> Transaction:
        # SQLite locks the whole file, whatever the scopes.
        self._counters = {}
        self._has_caller = any(scope.user is not None for scope in scopes)
        self._changes_before = self._db.total_changes
        await self._db.execute("BEGIN IMMEDIATE")
        tx = Transaction(self)
        await tx.read_first(scopes)
        return tx

    async def busy(self) -> Collection[Scope]:
        return ()

    async def fetch(self, sql: str, values: Values) -> list[Row]:
        rows = list(await self._db.execute_fetchall(sql, values))
        columns = rows[0].keys() if rows else []
        return [dict(zip(columns, row, strict=True)) for row in rows]

    async def insert_all(self, inserts: Mapping[Insert, Sequence[Values]]) -> None:
        for insert, rows in inserts.items():
            sql = insert.sql(f"({', '.join('?' * len(insert.columns))})")
            await self._db.executemany(sql, [[row[column] for column in insert.columns] for row in rows])

    async def next_number(self, series: Series) -> int:
        if not self._counters:
            (self._counters,) = await self.fetch("SELECT last_round, last_table, last_event FROM house", {})
        self._counters[f"last_{series}"] += 1
        return int(self._counters[f"last_{series}"])

    async def commit(self) -> None:
        # Each change by a person uses up an event, so the last event shows whether a backup is out of date.
        changed_by_people = self._has_caller and self._db.total_changes != self._changes_before
        if self._counters:
            self._counters["last_event"] += changed_by_people
            await self._db.execute(_SAVE_COUNTERS, self._counters)
        elif changed_by_people:
            await self._db.execute("UPDATE house SET last_event = last_event + 1")
        await self._db.commit()

    async def rollback(self) -> None:
        with suppress(sqlite3.Error):
            await self._db.rollback()

    def lock(self, name: str, run: RunStatement) -> AbstractAsyncContextManager[None]:
        return nullcontext()  # The file's lock admits only one process.

    async def add_to_journal(self, entry: journal.Entry) -> None:
        if self._backups:
            game = (await read_stamp(self._db)).game
            try:
                await asyncio.to_thread(self._backups.add_to_journal, game, entry)
            except Problem as problem:
                raise _JournalFailed(problem) from None

    async def checkpoint(self, idle: float) -> None:
        await self._upkeep.checkpoint(idle)

    async def scrub(self, idle: float) -> None:
        await self._upkeep.scrub(idle)

    def error_kind(self, error: Exception) -> ErrorKind | None:
        if isinstance(error, _JournalFailed):
            return ErrorKind.LASTING
        code = getattr(error, "sqlite_errorname", None)
        if code is None or code.startswith(_OUR_MISTAKES):
            return None
        return ErrorKind.TEMPORARY if code.startswith("SQLITE_BUSY") else ErrorKind.LASTING

    def cause(self, error: Exception) -> str:
        return str(error)
