"""One connection in pipeline mode, on which any number of statements share a trip to the server.

It drives libpq through `psycopg.pq`, and waits for the socket in a thread. psycopg's own async connection
needs `add_reader`, which Windows' default event loop lacks.
"""

import asyncio
import re
import selectors
from collections.abc import Iterable, Sequence
from functools import lru_cache

import psycopg
from psycopg.abc import Buffer
from psycopg.adapt import Loader, Transformer
from psycopg.pq import ExecStatus, Format
from psycopg.pq.abc import PGresult

from bot.store.database import Row, Values

# PostgreSQL's text cannot hold NUL, so it is stored as this noncharacter and a 0.
_ESCAPE = "\uffff"


class Connection:
    """Keeps nothing on the server between transactions, so a pooler may stand in between."""

    def __init__(self, db: psycopg.Connection, seconds: float) -> None:
        self.seconds = seconds  # A trip that takes longer raises TimeoutError, and closes the connection.
        self.server_version = db.info.server_version // 10_000
        self._db = db
        self._queued: list[tuple[bytes, list[bytes | None], list[Row]]] = []
        db.adapters.register_loader("text", _TextLoader)
        self._reader = Transformer(db)

    def send(self, sql: str, values: Values | None = None) -> list[Row]:
        """Queues a statement for the next trip, and returns the list that the trip fills with its rows."""
        numbered, names = _numbered(sql)
        self._queued.append((numbered, [_encoded((values or {})[name]) for name in names], []))
        return self._queued[-1][2]

    async def fetch(self, sql: str, /, **values: object) -> list[Row]:
        """Makes a trip that ends with this statement, and returns its rows."""
        rows = self.send(sql, values)
        await self.trip()
        return rows

    async def trip(self) -> None:
        """Runs the queued statements, if there are any. One that fails raises, and the rest are not run."""
        queued, self._queued = self._queued, []
        if not queued:
            return
        try:
            async with asyncio.timeout(self.seconds):
                results = await self._exchange([(sql, values) for sql, values, _ in queued])
        except BaseException:
            self.close()
            raise
        for (sql, _, rows), result in zip(queued, results, strict=False):
            if result.status == ExecStatus.FATAL_ERROR:
                raise psycopg.errors.error_from_result(result)
            if sql == b"COMMIT" and result.command_status != sql:
                raise RuntimeError("Work went on after a failed statement, so PostgreSQL rolled it back.")
            if result.ntuples:
                rows.extend(self._rows(result))

    async def roll_back(self) -> None:
        """Drops what is queued, and ends the transaction."""
        self._queued.clear()
        await self.fetch("ROLLBACK")

    def copy(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        """Runs a COPY FROM STDIN. That cannot be pipelined, and holds up the event loop."""
        with self._db.cursor().copy(sql.encode()) as copy:
            for row in rows:
                copy.write_row([_escaped(value) if isinstance(value, str) else value for value in row])

    def close(self) -> None:
        """The server rolls back whatever was not committed, and frees its locks."""
        self._db.close()

    async def _exchange(self, statements: list[tuple[bytes, list[bytes | None]]]) -> list[PGresult]:
        libpq, parsed, results = self._db.pgconn, b"", list[PGresult]()
        libpq.enter_pipeline_mode()
        for sql, values in statements:
            if sql == parsed:  # The unnamed statement lasts until the next is parsed.
                libpq.send_query_prepared(b"", values, result_format=Format.BINARY)
            else:
                libpq.send_query_params(parsed := sql, values, result_format=Format.BINARY)
        libpq.pipeline_sync()
        while not results or results[-1].status != ExecStatus.PIPELINE_SYNC:
            if (unsent := libpq.flush()) or libpq.is_busy():
                await asyncio.to_thread(_wait_for, libpq.socket, bool(unsent))
                libpq.consume_input()
            elif (result := libpq.get_result()) is not None:
                results.append(result)
        libpq.exit_pipeline_mode()
        return results

    def _rows(self, result: PGresult) -> list[Row]:
        names = [(result.fname(column) or b"").decode() for column in range(result.nfields)]
        self._reader.set_pgresult(result)
        return self._reader.load_rows(0, result.ntuples, lambda row: dict(zip(names, row, strict=True)))


def _wait_for(socket: int, to_write: bool) -> None:
    with selectors.DefaultSelector() as selector:
        selector.register(socket, selectors.EVENT_READ | (selectors.EVENT_WRITE if to_write else 0))
        selector.select(0.5)  # A thread cannot be cancelled, so it waits only briefly.


@lru_cache(maxsize=512)
def _numbered(sql: str) -> tuple[bytes, list[str]]:
    """The query with $1, $2… in place of its `:names`, and those names in order."""
    names: dict[str, int] = {}

    def number(found: re.Match[str]) -> str:
        return f"${names.setdefault(found[1], len(names) + 1)}" if found[1] else found[0]

    return re.sub(r"'[^']*'|--.*|::|:([A-Za-z_]\w*)", number, sql).encode(), list(names)


def _encoded(value: object) -> bytes | None:
    """A value as text. The server works out its type from the statement."""
    match value:
        case None:
            return None
        case int():
            return b"%d" % value
        case str():
            return _escaped(value).encode()
        case bytes():
            return b"\\x" + value.hex().encode()
        case float():
            return b"%r" % value
    raise TypeError(f"A query cannot take a {type(value).__name__}.")


def _escaped(text: str) -> str:
    return text.replace(_ESCAPE, _ESCAPE + "1").replace("\0", _ESCAPE + "0")


class _TextLoader(Loader):
    format = Format.BINARY

    def load(self, data: Buffer) -> str:
        return str(data, "utf-8").replace(_ESCAPE + "0", "\0").replace(_ESCAPE + "1", _ESCAPE)
