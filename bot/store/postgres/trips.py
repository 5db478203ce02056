"""Runs one transaction's statements in as few trips as it can. Whoever writes a query need not know of it.

The first trip carries BEGIN, the settings, the locks, the next numbers, and the players with their rounds.
Each other query makes a trip, which also takes the writes so far and what `read_ahead.py` expects next.
The last trip carries the remaining writes and COMMIT.
"""

import re
from collections.abc import Awaitable, Callable, Mapping, Sequence

import msgspec

from bot.store.database import Insert, Row, Values
from bot.store.postgres.connection import Connection

_Query = tuple[str, tuple[tuple[str, object], ...]]
_READS = re.compile(r"\s*SELECT\b")
_RETURNS_NOTHING = re.compile(r"\s*(INSERT|UPDATE|DELETE)\b(?!.*\bRETURNING\b)", re.DOTALL | re.IGNORECASE)


class _Unanswered(Exception):
    """Stops a read-ahead at a query that has yet to be sent."""

    def __init__(self, query: _Query) -> None:
        self.query = query


class Trips:
    """Writes wait for the next trip, and so do queries that are read ahead.

    A query's rows are remembered until a write may have changed them.
    """

    def __init__(self, db: Connection) -> None:
        self._db = db
        self._answers: dict[_Query, list[Row]] = {}
        self._ahead: list[Callable[[], Awaitable[object]]] = []
        self._reading_ahead = False

    def read_soon(self, reads: Callable[[], Awaitable[object]]) -> None:
        """Has the queries that `reads` makes go along with later trips, so that their rows are at hand.

        It is run again after each trip, until it gets to its end. So it must only read.
        """
        self._ahead.append(reads)

    async def fetch(self, sql: str, values: Values) -> list[Row]:
        """Makes a trip only if the statement's rows are needed, and are not remembered."""
        if not _READS.match(sql):
            self._answers.clear()
            rows = self._db.send(sql, values)
            if not _RETURNS_NOTHING.match(sql):
                await self._db.trip()
            return rows
        query = sql, tuple(values.items())
        if query not in self._answers:
            if self._reading_ahead:
                raise _Unanswered(query)
            # Sorting puts queries with the same SQL side by side, so the server parses that SQL once.
            wanted = sorted({query, *await self._advance()}, key=lambda query: query[0])
            answers = {(sql, values): self._db.send(sql, dict(values)) for sql, values in wanted}
            await self._db.trip()
            self._answers |= answers
            await self._advance()
            return list(answers[query])
        return list(self._answers[query])

    def insert_all(self, inserts: Mapping[Insert, Sequence[Values]]) -> None:
        """Queues each statement's rows, in order."""
        for insert, rows in inserts.items():
            self._answers = {q: old for q, old in self._answers.items() if not insert.can_change(q[0])}
            sql = insert.sql(f"({', '.join(f':{name}' for name in insert.columns)})")
            for row in rows:
                self._db.send(sql, row)

    async def _advance(self) -> list[_Query]:
        """Runs each read-ahead as far as the answers go, and returns the queries at which they stop."""
        stopped, self._reading_ahead = {}, True
        while self._ahead:
            reads = self._ahead.pop()
            try:
                await reads()
            except _Unanswered as unanswered:
                stopped[reads] = unanswered.query
            except (msgspec.DecodeError, KeyError, TypeError, ValueError):
                pass  # A row that cannot be decoded should fail only the action that needs it.
        self._ahead, self._reading_ahead = list(stopped), False
        return list(stopped.values())
