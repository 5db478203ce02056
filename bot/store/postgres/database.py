"""The store's `Database`, on asyncpg."""

import asyncio
import math
import re
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from functools import lru_cache

import asyncpg

from bot.faults import log
from bot.store.address import name_of
from bot.store.database import ErrorKind, Insert, Row, Scope, Series, Values
from bot.store.postgres import locks, schema
from bot.store.postgres.server import DRIVER_ERRORS, cause_of, connect, hang_up, session

ANSWER_SECONDS = 12.0
RECONNECT_SECONDS = 0.25
_LIMITS = """
    SET lock_timeout = '2s';
    SET statement_timeout = '10s';
    -- Frees the locks of a process that has frozen.
    SET idle_in_transaction_session_timeout = '5s'"""
_TEMPORARY = (
    OSError,
    asyncpg.TransactionRollbackError,
    asyncpg.LockNotAvailableError,
    asyncpg.QueryCanceledError,
    asyncpg.InvalidCachedStatementError,  # A newer process has migrated.
)
_LASTING = (
    asyncpg.InsufficientResourcesError,
    asyncpg.InsufficientPrivilegeError,
    asyncpg.PostgresSystemError,
    asyncpg.InternalServerError,
)


@asynccontextmanager
async def open_for_play(url: str) -> AsyncIterator["PostgresDatabase"]:
    """Makes the tables, or migrates them, unless that has been done."""
    name = name_of(url)
    async with session(url) as db:
        version = await schema.read_format(db, name)
        if version < max(schema.MIGRATIONS):
            async with db.transaction():
                version = await schema.migrate(db, name)
    log.info("The database is %s%s", name, "" if version else ". It is new, and empty.")
    connection = PostgresDatabase(url)
    try:
        yield connection
    finally:
        await connection.close()


@asynccontextmanager
async def open_for_reading(url: str) -> AsyncIterator["PostgresDatabase"]:
    """Sees one instant, and takes no lock."""
    async with session(url) as db:
        await db.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL enable_seqscan = on")
        await schema.existing_format(db, name_of(url))
        yield PostgresDatabase(url, db)
        await db.execute("ROLLBACK")


class PostgresDatabase:
    """See `bot.store.database.Database`. A connection that is lost is made again by the next `begin`."""

    def __init__(self, url: str, db: asyncpg.Connection | None = None) -> None:
        self.name = name_of(url)
        self._url = url
        self._link = db
        self._connected_at = -math.inf
        self._numbers: defaultdict[Series, deque[int]] = defaultdict(deque)
        self._drawn: dict[Series, int] = {}
        self._scopes = 1

    @property
    def _db(self) -> asyncpg.Connection:
        assert self._link, "No transaction has begun."
        return self._link

    async def begin(self, scopes: Collection[Scope]) -> None:
        self._link = self._link or await self._connect()
        # Numbers that are left over may be lower than those that another process has used since.
        self._numbers.clear()
        self._drawn.clear()
        self._scopes = len(scopes)
        await self._db.execute(f"BEGIN; {locks.for_scopes(scopes)}")

    async def fetch(self, sql: str, values: Values) -> list[Row]:
        numbered, names = _numbered(sql)
        return [dict(row.items()) for row in await self._db.fetch(numbered, *[values[n] for n in names])]

    async def insert_all(self, inserts: Mapping[Insert, Sequence[Values]]) -> None:
        for insert, rows in inserts.items():
            numbered, names = _numbered(insert.sql(f"({', '.join(f':{name}' for name in insert.columns)})"))
            await self._db.executemany(numbered, [[row[name] for name in names] for row in rows])

    async def next_number(self, series: Series) -> int:
        """Draws a number for each scope in one trip, and twice as many whenever those run out."""
        numbers = self._numbers[series]
        if not numbers:
            self._drawn[series] = count = 2 * self._drawn.get(series, 0) or self._scopes
            drawn = await self._db.fetch(
                f"SELECT nextval('last_{series}') FROM generate_series(1, $1::int)", count
            )
            numbers.extend(number for (number,) in drawn)
        return numbers.popleft()

    async def commit(self) -> None:
        if await self._db.execute("COMMIT") != "COMMIT":
            raise RuntimeError("Some work went on after a failed statement, so PostgreSQL rolled it back.")

    async def rollback(self) -> None:
        if self._link:
            try:
                async with asyncio.timeout(1):
                    await self._link.execute("ROLLBACK")
            except DRIVER_ERRORS:
                self._drop()

    @asynccontextmanager
    async def lock(self, name: str) -> AsyncIterator[None]:
        """The lock has a connection to itself, so clicks go on while it is awaited or held."""
        db = await self._connect()
        try:
            while True:
                with suppress(asyncpg.LockNotAvailableError):
                    await db.execute(locks.for_name(name))
                    break
        except BaseException as error:
            db.terminate()
            if isinstance(error, DRIVER_ERRORS):
                raise ConnectionError(cause_of(error)) from None
            raise
        try:
            yield
        finally:
            await hang_up(db)

    async def scrub(self, now: float, idle: float) -> None:
        """The server's files are out of reach. Its autovacuum frees deleted rows."""

    def error_kind(self, error: Exception) -> ErrorKind | None:
        if isinstance(error, asyncpg.ReadOnlySQLTransactionError):
            self._drop()  # After a failover, the same address leads to the new primary.
        if isinstance(error, _TEMPORARY) or (isinstance(error, DRIVER_ERRORS) and self._link is None):
            return ErrorKind.TEMPORARY
        return ErrorKind.LASTING if isinstance(error, _LASTING) else None

    def cause(self, error: Exception) -> str:
        return cause_of(error)

    async def close(self) -> None:
        if self._link:
            await hang_up(self._link)

    async def _connect(self) -> asyncpg.Connection:
        await asyncio.sleep(max(0, self._connected_at + RECONNECT_SECONDS - time.monotonic()))
        self._connected_at = time.monotonic()
        try:
            return await connect(self._url, _LIMITS, ANSWER_SECONDS)
        except DRIVER_ERRORS as error:
            raise ConnectionError(cause_of(error)) from None

    def _drop(self) -> None:
        if self._link:
            self._link.terminate()
        self._link = None


@lru_cache(maxsize=512)
def _numbered(sql: str) -> tuple[str, list[str]]:
    """The query with $1, $2… in place of its `:names`, and those names in order."""
    names: dict[str, int] = {}

    def number(found: re.Match[str]) -> str:
        return f"${names.setdefault(found[1], len(names) + 1)}" if found[1] else found[0]

    return re.sub(r"'[^']*'|--.*|::|:([A-Za-z_]\w*)", number, sql), list(names)
