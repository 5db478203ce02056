"""Runs work in transactions. Work that is waiting shares one commit, and so one sync of the disk."""

import asyncio
import math
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.errors import Refusal
from bot.faults import FaultLog
from bot.store.buffer import Known
from bot.store.connection import Connection, Scope, Trouble
from bot.store.transaction import Transaction

T = TypeVar("T")

# Larger batches save syncs, but hold back replies that are ready.
BATCH = 64
HOLD_SECONDS = 0.05  # The longest that a committed batch waits for the next to be ready to commit.
PATIENCE_SECONDS = 10.0
MOST_KNOWN = 1_000  # Records remembered from one transaction to the next. A player has two.
_NOBODY = Scope()


class StoreFault(Exception):
    """The database cannot be used just now. The cause has been logged."""


class NotStarted(Exception):
    """The work's turn came after its `start_by`, so it was not run."""


@dataclass(slots=True)
class _Job:
    work: Callable[[Transaction], Awaitable[Any]]
    scope: Scope
    done: asyncio.Future[Any]
    queued_at: float
    start_by: float
    on_its_own: bool = False

    def settle(self, outcome: object) -> None:
        if self.done.done():
            return
        if isinstance(outcome, Exception):
            self.done.set_exception(outcome)
        else:
            self.done.set_result(outcome)


class Store:
    """The queue of work for one database. `open_store` makes one."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._loop = asyncio.get_running_loop()
        self._waiting: deque[_Job] = deque()
        self._committed: list[tuple[_Job, object]] = []  # Not yet handed back to their callers.
        self._known: Known = {}
        self._committer: asyncio.Task[None] | None = None
        self._connection_free = asyncio.Lock()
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
        done: asyncio.Future[T] = self._loop.create_future()
        now = self._loop.time()
        if scope.user is not None:
            self._played_at = now
        self._waiting.append(_Job(work, scope, done, now, start_by))
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_waiting())
        return await done

    async def ping(self) -> None:
        """Raises `StoreFault` unless the database answers."""
        await self.transact(lambda tx: tx.settings(0))

    @asynccontextmanager
    async def alone(self, name: str) -> AsyncIterator[None]:
        """A lock that holds for every process that uses this database.

        It waits for as long as another holds it, and raises `StoreFault` if the database stays out of reach.
        A restart of PostgreSQL frees it early.
        """
        async with self._locks[name], AsyncExitStack() as held:
            give_up_at = math.inf
            while True:
                try:
                    await held.enter_async_context(self._connection.alone(name))
                    break
                except OSError as error:
                    give_up_at = min(give_up_at, self._loop.time() + PATIENCE_SECONDS)
                    if self._loop.time() >= give_up_at:
                        raise self._fault(error) from None
            yield

    async def scrub(self, now: float) -> None:
        """Clears what was forgotten from the disk, as far as that is due. Otherwise it costs one query."""
        if self._stopping:
            return
        task = asyncio.create_task(self._scrub(now))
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

    async def _scrub(self, now: float) -> None:
        async with self._connection_free:
            try:
                await self._connection.scrub(now, idle=self._loop.time() - self._played_at)
            except Exception as error:
                if self._connection.trouble(error) is None:
                    raise
                name, cause = self._connection.name, self._connection.cause(error)
                self._faults.report(
                    f"Cannot rewrite {name} after /forgetme: {cause}. It is tried again later."
                )

    async def _commit_waiting(self) -> None:
        while self._waiting:
            async with self._connection_free:
                size = 1 if self._waiting[0].on_its_own else min(BATCH, len(self._waiting))
                jobs = [self._waiting.popleft() for _ in range(size)]
                await self._commit(jobs)
        self._hand_back(self._committed)

    async def _commit(self, jobs: list[_Job]) -> None:
        try:
            outcomes = await self._attempt(jobs)
        except Exception as error:
            self._known.clear()
            await self._connection.rollback()
            await self._recover(jobs, error)
        else:
            self._committed += zip(jobs, outcomes, strict=True)
            if self._waiting:
                # Their replies give the event loop work to do while the disk syncs the next batch.
                self._loop.call_later(HOLD_SECONDS, self._hand_back, self._committed)
            else:
                self._hand_back(self._committed)

    def _hand_back(self, committed: list[tuple[_Job, object]]) -> None:
        if committed is self._committed:
            self._committed = []
            for job, outcome in committed:
                job.settle(outcome)

    async def _attempt(self, jobs: list[_Job]) -> list[object]:
        scopes = {job.scope for job in jobs}
        others_wrote = await self._connection.begin(scopes)
        if others_wrote or len(self._known) > MOST_KNOWN:
            self._known.clear()
        tx = Transaction(self._connection, self._known)
        await tx.read_ahead(scopes)
        outcomes: list[object] = []
        for job in jobs:
            if job.done.cancelled() or job.start_by < self._loop.time():
                outcomes.append(NotStarted())
                continue
            tx.keep_changes()
            try:
                outcomes.append(await job.work(tx))
            except Refusal as refusal:
                # A refusal that has written nothing leaves the others' work as it is.
                if tx.changed:
                    raise
                outcomes.append(refusal)
        await tx.flush()
        self._hand_back(self._committed)
        await self._connection.commit()
        return outcomes

    async def _recover(self, jobs: list[_Job], error: Exception) -> None:
        trouble = self._connection.trouble(error)
        if trouble is Trouble.PASSING:
            self._waiting.extendleft(reversed(jobs))
            oldest = self._loop.time() - PATIENCE_SECONDS
            while self._waiting and self._waiting[0].queued_at < oldest:
                self._waiting.popleft().settle(self._fault(error))
        elif len(jobs) > 1:
            # Run one by one, the job at fault fails and the others go through.
            for job in jobs:
                job.on_its_own = True
            self._waiting.extendleft(reversed(jobs))
        else:
            jobs[0].settle(self._fault(error) if trouble else error)

    def _fault(self, error: Exception) -> StoreFault:
        name, cause = self._connection.name, self._connection.cause(error)
        self._faults.report(f"Cannot use the database {name}: {cause}. Play goes on when that ends.")
        return StoreFault(cause)
