"""Runs work in transactions. Work that is waiting shares one commit, and so one sync of the disk."""

import asyncio
import sqlite3
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

from bot.faults import FaultLog
from bot.store import upkeep
from bot.store.database import open_for_play
from bot.store.statements import Statements
from bot.store.transaction import Transaction

T = TypeVar("T")

# Larger batches save syncs, but hold back replies that are ready.
BATCH = 64
LOCK_PATIENCE_SECONDS = 10.0


class StoreFault(Exception):
    """The database cannot be used just now. The cause has been logged."""


@dataclass(slots=True)
class _Job:
    work: Callable[[Transaction], Awaitable[Any]]
    player: tuple[int, int] | None
    done: asyncio.Future[Any]
    queued_at: float

    def settle(self, outcome: object) -> None:
        if self.done.done():
            return
        if isinstance(outcome, Exception):
            self.done.set_exception(outcome)
        else:
            self.done.set_result(outcome)


class Store:
    def __init__(self, db: aiosqlite.Connection, path: Path) -> None:
        self._db = db
        self._path = path
        self._waiting: deque[_Job] = deque()
        self._committer: asyncio.Task[None] | None = None
        self._connection_free = asyncio.Lock()
        self._faults = FaultLog()

    @staticmethod
    @asynccontextmanager
    async def open(path: Path) -> AsyncIterator["Store"]:
        async with open_for_play(path) as db:
            store = Store(db, path)
            try:
                yield store
            finally:
                if store._committer:
                    await asyncio.wait([store._committer])

    async def transact(
        self, work: Callable[[Transaction], Awaitable[T]], player: tuple[int, int] | None = None
    ) -> T:
        """Returns once the work is on disk. If it raises, none of it is.

        The work may be run more than once, so it must change nothing but the transaction. Cancelling the
        caller withdraws work that has not started, and leaves work that has to finish. `player` is the
        (server, user) whom the work is about, if any.
        """
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Job(work, player, done, time.monotonic()))
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_waiting())
        return await done

    async def scrub(self, now: float) -> None:
        """Clears what was forgotten out of the file. If it fails, a later call tries again."""
        async with self._connection_free:
            try:
                await upkeep.scrub(self._db, now)
            except sqlite3.Error as error:
                self._fault(error)

    async def _commit_waiting(self) -> None:
        while self._waiting:
            jobs = [self._waiting.popleft() for _ in range(min(BATCH, len(self._waiting)))]
            async with self._connection_free:
                await self._commit(jobs)

    async def _commit(self, jobs: list[_Job]) -> None:
        try:
            outcomes = await self._attempt(jobs)
        except Exception as error:
            with suppress(sqlite3.Error):
                await self._db.rollback()
            await self._recover(jobs, error)
        else:
            for job, outcome in zip(jobs, outcomes, strict=True):
                job.settle(outcome)

    async def _attempt(self, jobs: list[_Job]) -> list[object]:
        await self._db.execute("BEGIN IMMEDIATE")
        sql = Statements(self._db)
        transaction = Transaction(sql)
        await transaction.read_ahead({job.player for job in jobs if job.player})
        outcomes: list[object] = []
        for job in jobs:
            writes = sql.writes
            try:
                outcomes.append(None if job.done.cancelled() else await job.work(transaction))
            except Exception as error:
                # A job that fails before it writes, as a refusal does, has spoilt nothing for the others.
                if sql.writes != writes or isinstance(error, sqlite3.Error):
                    raise
                outcomes.append(error)
        await transaction.finish()
        await self._db.commit()
        return outcomes

    async def _recover(self, jobs: list[_Job], error: Exception) -> None:
        if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
            self._waiting.extendleft(reversed(jobs))
            oldest = time.monotonic() - LOCK_PATIENCE_SECONDS
            while self._waiting and self._waiting[0].queued_at < oldest:
                self._waiting.popleft().settle(self._fault(error))
        elif len(jobs) > 1:
            # Alone, the job at fault fails and the others go through.
            for job in jobs:
                await self._commit([job])
        else:
            ours = not isinstance(error, sqlite3.Error) or isinstance(
                error, sqlite3.IntegrityError | sqlite3.ProgrammingError
            )
            jobs[0].settle(error if ours else self._fault(error))

    def _fault(self, error: Exception) -> StoreFault:
        self._faults.report(f"Cannot use the database {self._path}: {error}. Play goes on when that ends.")
        return StoreFault(error)
