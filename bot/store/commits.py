"""Runs work in transactions. Work that is waiting shares one commit, and so one sync of the disk."""

import asyncio
import math
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.errors import Refusal
from bot.faults import FaultLog
from bot.store.backups.folder import BackupFolder
from bot.store.database import Database, ErrorKind, Row, Scope, Values
from bot.store.transaction import Transaction

T = TypeVar("T")

# Larger batches save syncs, but hold back replies that are ready.
BATCH = 64
PATIENCE_SECONDS = 10.0  # How long work waits for a database that is locked or out of reach.
ASK_AGAIN_SECONDS = 0.02  # How often to try for a lock that another process holds.
_NOBODY = Scope()
_BUSY = object()  # The outcome of work whose lock another process holds.


class DatabaseUnavailable(Exception):
    """The database cannot be used just now. The cause has been logged."""


class NotStarted(Exception):
    """The work's turn came after its `start_by`, so none of it was committed."""


@dataclass(slots=True)
class _Queued:
    work: Callable[[Transaction], Awaitable[Any]]
    scope: Scope
    done: asyncio.Future[Any]
    queued_at: float
    start_by: float
    on_its_own: bool = False

    def settle(self, outcome: object) -> None:
        """Hands the result, or the exception, to whoever is waiting for it."""
        if self.done.done():
            return
        if isinstance(outcome, Exception):
            self.done.set_exception(outcome)
        else:
            self.done.set_result(outcome)


class Store:
    """The queue of work for one database. `open_store` makes one."""

    def __init__(self, database: Database, backups: BackupFolder | None = None) -> None:
        self.backups = backups  # None if the bot takes no backups of this database, as on PostgreSQL.
        self.answering = True  # Whether the database answered the last transaction.
        self._database = database
        self._loop = asyncio.get_running_loop()
        self._waiting: deque[_Queued] = deque()
        self._aside: deque[_Queued] = deque()  # Work whose lock another process holds.
        self._committer: asyncio.Task[None] | None = None
        self._database_free = asyncio.Lock()
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._faults = FaultLog()
        self._played_at = self._loop.time()
        self._scrubs: set[asyncio.Task[None]] = set()
        self._stopping = False

    async def transact(
        self, work: Callable[[Transaction], Awaitable[T]], scope: Scope = _NOBODY, start_by: float = math.inf
    ) -> T:
        """Returns once the work is on disk. If it raises, none of it is.

        The work may be rolled back and run again, so it must change nothing but the transaction. `start_by`
        is a time on the event loop's clock. Cancelling the caller withdraws work that has not started.
        """
        return await self._queue(work, scope, start_by)

    @property
    def idle_seconds(self) -> float:
        """How long it is since anybody played, or since the start."""
        return self._loop.time() - self._played_at

    @asynccontextmanager
    async def lock(self, name: str) -> AsyncIterator[None]:
        """A lock that holds for every process that uses this database.

        It waits for as long as another holds it, unless the database stays out of reach.
        A holder that dies, or loses the database, frees it within seconds.
        """

        def run(sql: str, values: Values) -> asyncio.Future[list[Row]]:
            return self._queue(lambda _: self._database.fetch(sql, values), _NOBODY, math.inf)

        async with self._locks[name], self._database.lock(name, run):
            yield

    async def checkpoint(self) -> None:
        """Copies SQLite's write-ahead log into the main file, if that is due. If not, it runs no query."""
        async with self._between_transactions("move the latest hands into"):
            await self._database.checkpoint(self.idle_seconds)

    async def scrub(self, at_once: bool = False) -> None:
        """Wipes what is left of forgotten players from the disk. If nothing is left, it costs one query.

        A rewrite of the file waits for a pause in play, unless it is wanted `at_once`.
        """
        if self._stopping:
            return
        task = asyncio.create_task(self._scrub(at_once))
        self._scrubs.add(task)
        task.add_done_callback(self._scrubs.discard)
        try:
            await asyncio.wait([task])
        finally:
            task.cancel()
        if not task.cancelled():
            task.result()

    def stop_upkeep(self) -> None:
        """Gives up a rewrite that is under way, and starts no other, so that waiting work goes through."""
        self._stopping = True
        for task in self._scrubs:
            task.cancel()

    async def finish(self) -> None:
        """Waits for the work that has been queued."""
        self.stop_upkeep()
        if tasks := [task for task in (*self._scrubs, self._committer) if task]:
            await asyncio.wait(tasks)

    def _queue(
        self, work: Callable[[Transaction], Awaitable[T]], scope: Scope, start_by: float
    ) -> asyncio.Future[T]:
        done: asyncio.Future[T] = self._loop.create_future()
        now = self._loop.time()
        if scope.user is not None:
            self._played_at = now
        self._waiting.append(_Queued(work, scope, done, now, start_by))
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_waiting())
        return done

    async def _scrub(self, at_once: bool) -> None:
        async with self._between_transactions("clear forgotten players from"):
            await self._database.scrub(math.inf if at_once else self.idle_seconds)

    @asynccontextmanager
    async def _between_transactions(self, task: str) -> AsyncIterator[None]:
        """Keeps transactions out while the block runs. A database error in it is logged, and not raised."""
        async with self._database_free:
            try:
                yield
            except Exception as error:
                if self._database.error_kind(error) is None:
                    raise
                name, cause = self._database.name, self._database.cause(error)
                self._faults.report(f"Cannot {task} {name}: {cause}. It is tried again later.")

    async def _commit_waiting(self) -> None:
        while self._waiting or self._aside:
            if not self._waiting:
                await asyncio.sleep(ASK_AGAIN_SECONDS)
            async with self._database_free:
                if self._waiting and self._waiting[0].on_its_own:
                    batch = _take(self._waiting, 1)
                else:
                    # Work that waits for another process's lock is tried again on top of a full batch,
                    # so that it never crowds out work that could run now.
                    batch = _take(self._aside, BATCH) + _take(self._waiting, BATCH)
                await self._commit(batch)

    async def _commit(self, batch: list[_Queued]) -> None:
        try:
            outcomes = await self._attempt(batch)
        except Exception as error:
            await self._database.rollback()
            await self._recover(batch, error)
        else:
            self.answering = True
            for queued, outcome in zip(batch, outcomes, strict=True):
                if outcome is not _BUSY:
                    queued.settle(outcome)
                elif queued.queued_at < self._loop.time() - PATIENCE_SECONDS:
                    queued.settle(self._fault("another process keeps a server's or a player's lock"))
                else:
                    self._aside.append(queued)

    async def _attempt(self, batch: list[_Queued]) -> list[object]:
        scopes = {queued.scope for queued in batch}
        tx = await self._database.begin(scopes)
        busy = await self._database.busy()
        outcomes: list[object] = []
        for queued in batch:
            if queued.done.cancelled() or queued.start_by < self._loop.time():
                outcomes.append(NotStarted())
                continue
            if busy and queued.scope in busy:
                outcomes.append(_BUSY)
                continue
            # Started work has no deadline: if a commit's answer is lost, only a retry can tell its result.
            queued.start_by = math.inf
            tx.mark_safe_to_commit()
            try:
                outcomes.append(await queued.work(tx))
            except Refusal as refusal:
                # A refusal after a write must roll the batch back. Without a write, the batch can go on.
                if tx.changed:
                    raise
                outcomes.append(refusal)
        await tx.flush()
        await self._database.commit()
        return outcomes

    async def _recover(self, batch: list[_Queued], error: Exception) -> None:
        kind = self._database.error_kind(error)
        if kind is ErrorKind.TEMPORARY:
            self._waiting.extendleft(reversed(batch))
            oldest = self._loop.time() - PATIENCE_SECONDS
            while self._waiting and self._waiting[0].queued_at < oldest:
                self._waiting.popleft().settle(self._outage(error))
        elif len(batch) > 1:
            # Each is run again by itself, so that only the work at fault fails.
            for queued in batch:
                queued.on_its_own = True
            self._waiting.extendleft(reversed(batch))
        else:
            batch[0].settle(self._outage(error) if kind else error)

    def _outage(self, error: Exception) -> DatabaseUnavailable:
        self.answering = False
        return self._fault(self._database.cause(error))

    def _fault(self, cause: str) -> DatabaseUnavailable:
        name = self._database.name
        self._faults.report(f"Cannot use the database {name}: {cause}. Play goes on when that ends.")
        return DatabaseUnavailable(cause)


def _take(queue: deque[_Queued], most: int) -> list[_Queued]:
    return [queue.popleft() for _ in range(min(most, len(queue)))]
