"""The store's `Database`, on psycopg."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing

import psycopg

from bot.store.address import name_of
from bot.store.backups import journal
from bot.store.database import ErrorKind, Insert, Row, RunStatement, Scope, Series, Values
from bot.store.formats import check_upgraded, log_opening
from bot.store.postgres import leases, schema, server
from bot.store.postgres.connection import Connection
from bot.store.postgres.locks import Locks
from bot.store.postgres.numbers import Numbers
from bot.store.postgres.read_ahead import ReadAhead
from bot.store.postgres.server import DRIVER_ERRORS, cause_of, session
from bot.store.postgres.trips import Trips
from bot.store.postgres.url import read_url
from bot.store.transaction import Transaction

RECONNECT_SECONDS = 0.25
# An idle connection may have been dropped in silence. We wait only briefly, to leave time for a new one.
FIRST_ANSWER_SECONDS = 3.0
_SETTINGS = {
    "lock_timeout": "2s",
    "statement_timeout": "10s",
    "idle_in_transaction_session_timeout": "5s",  # Frees the locks of a process that has frozen or vanished.
    "enable_seqscan": "off",  # A plan that was made for an empty table would go on scanning it as it grows.
}
# The starts of PostgreSQL's error codes.
_READ_ONLY = "25006"
_TEMPORARY = ("08", "40", "55P03", "57")  # A lost connection, a deadlock, a lock, a timeout or a shutdown.
_LASTING = ("42501", "53", "58", "XX")  # A missing right, a full disk, or a fault of the server's.


@asynccontextmanager
async def open_for_play(url: str) -> AsyncIterator["PostgresDatabase"]:
    """Makes the tables, or migrates them, unless that has been done."""
    name = name_of(url)
    async with session(url) as db:
        version = await schema.usable_format(db, name)
        if version < max(schema.MIGRATIONS):
            version = await schema.migrate(db, name)
    log_opening(name, version, max(schema.MIGRATIONS))
    with closing(PostgresDatabase(url)) as database:
        yield database


@asynccontextmanager
async def open_for_reading(url: str) -> AsyncIterator["PostgresDatabase"]:
    """Sees one instant, and takes no lock."""
    async with session(url, read_only=True) as db:
        name = name_of(url)
        check_upgraded(await schema.existing_format(db, name), max(schema.MIGRATIONS), name)
        yield PostgresDatabase(url, db)


async def check(url: str) -> bool:
    """Raises a `Problem` unless the bot could play on this database. False if it has no tables yet."""
    async with session(url) as db:
        return bool(await schema.usable_format(db, name_of(url)))


async def holds_a_game(url: str) -> bool:
    async with session(url, read_only=True) as db:
        return await schema.holds_a_game(db)


class PostgresDatabase:
    """See `bot.store.database.Database`. A connection that is lost is made again by the next `begin`."""

    def __init__(self, url: str, db: Connection | None = None) -> None:
        self.name = name_of(url)
        self._url = read_url(url)
        self._link = db
        self._connected_at = -math.inf
        self._numbers = Numbers()
        if db:
            self._trips = Trips(db)

    @property
    def _db(self) -> Connection:
        assert self._link, "No transaction has begun."
        return self._link

    async def begin(self, scopes: Collection[Scope]) -> Transaction:
        if self._link:
            self._link.seconds = FIRST_ANSWER_SECONDS
        else:
            await asyncio.sleep(max(0, self._connected_at + RECONNECT_SECONDS - time.monotonic()))
            self._connected_at = time.monotonic()
            self._link = await server.connect(self._url)
        server.begin(self._db, self._url, _SETTINGS)
        self._locks, self._trips = Locks(self._db, scopes), Trips(self._db)
        self._numbers.draw_ahead(self._db, len(scopes))
        tx = Transaction(self)
        await ReadAhead(tx, self._trips).start(scopes)
        return tx

    async def busy(self) -> Collection[Scope]:
        await self._db.trip()
        self._db.seconds = server.ANSWER_SECONDS
        return self._locks.busy()

    async def fetch(self, sql: str, values: Values) -> list[Row]:
        return await self._trips.fetch(sql, values)

    async def insert_all(self, inserts: Mapping[Insert, Sequence[Values]]) -> None:
        self._trips.insert_all(inserts)

    async def next_number(self, series: Series) -> int:
        return await self._numbers.next(self._db, series)

    async def commit(self) -> None:
        await self._db.fetch("COMMIT")

    async def rollback(self) -> None:
        self._numbers = Numbers()  # After a crash, the server may give our unused numbers out again.
        if self._link:
            self._link.seconds = 1
            try:
                await self._link.roll_back()
            except DRIVER_ERRORS:
                self.close()

    def lock(self, name: str, run: RunStatement) -> AbstractAsyncContextManager[None]:
        return leases.hold(name, run)

    async def add_to_journal(self, entry: journal.Entry) -> None:
        """There is no journal, since the provider takes the backups and the bot's own disk may not last."""

    async def checkpoint(self, idle: float) -> None:
        """The server does its own."""

    async def scrub(self, idle: float) -> None:
        """The server's files are out of reach. Its autovacuum frees deleted rows."""

    def error_kind(self, error: Exception) -> ErrorKind | None:
        code = (error.sqlstate or "") if isinstance(error, psycopg.Error) else ""
        if code == _READ_ONLY:
            self.close()  # After a failover, the same address leads to the new primary.
        if code.startswith(_TEMPORARY) or (isinstance(error, DRIVER_ERRORS) and self._link is None):
            return ErrorKind.TEMPORARY
        return ErrorKind.LASTING if code.startswith(_LASTING) else None

    def cause(self, error: Exception) -> str:
        return cause_of(error)

    def close(self) -> None:
        """Hangs up."""
        if self._link:
            self._link.close()
        self._link = None
