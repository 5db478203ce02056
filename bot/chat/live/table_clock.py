"""Ends turns, deals after a countdown, and closes idle tables.

The timers use monotonic time, so a step of the host's clock changes nothing. They run only while players can
play: after an outage, every table that was affected gets its whole time again.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple

import discord

from bot.chat.gateway.shards import shard_of
from bot.chat.replies.responder import Responder
from bot.games import Games, table_rounds
from bot.store.queries.tables import Table

# If the process freezes or a shard is offline for longer than this, it is an outage.
OUTAGE_SECONDS = 5
TABLES_IN_A_STEP = 16


class _Timer(NamedTuple):
    table: Table
    due: float


class TableClock:
    """Keeps one timer for each table that this process serves."""

    def __init__(
        self,
        client: discord.AutoShardedClient,
        games: Games,
        responder: Responder,
        pause: Callable[[float], Awaitable[None]],
    ) -> None:
        self._client, self._games, self._responder, self._pause = client, games, responder, pause
        self._timers: dict[int, _Timer] = {}  # By table.
        self._online: set[int] = set()
        self._offline_since: dict[int, float] = {}
        self._interrupted: set[int] = set()  # Shards whose tables must get their time again.
        self._looked_at = time.monotonic()
        self._database_failures = games.database_failures
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self) -> None:
        self._tasks = {asyncio.create_task(self._watch_for_outages()), asyncio.create_task(self._run())}

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    def note(self, table: Table, closed: bool) -> None:
        """Learns a table's state. If a new turn or countdown has begun there, starts its timer."""
        timer = self._timers.get(table.id)
        if closed:
            self._timers.pop(table.id, None)
        elif timer is None or table.timer > timer.table.timer:
            self._timers[table.id] = _Timer(table, time.monotonic() + table.seconds)

    def shard_up(self, shard: int) -> None:
        """The shard has connected or resumed."""
        if shard not in self._online:
            self._online.add(shard)
            since = self._offline_since.pop(shard, None)
            if since is None or time.monotonic() - since > OUTAGE_SECONDS:
                self._interrupted.add(shard)

    def shard_down(self, shard: int) -> None:
        """The shard has lost its connection, so its tables' time stops."""
        if shard in self._online:
            self._online.remove(shard)
            self._offline_since[shard] = time.monotonic()

    async def _watch_for_outages(self) -> None:
        """Notices a frozen process. This has its own task, or slow work would look like a freeze."""
        while True:
            self._look_for_outage()
            await self._pause(1)

    def _look_for_outage(self) -> None:
        now = time.monotonic()
        if now - self._looked_at > OUTAGE_SECONDS or self._database_failures != self._games.database_failures:
            self._interrupted |= self._online
        self._looked_at, self._database_failures = now, self._games.database_failures

    async def _run(self) -> None:
        while True:
            await self._pause(1)
            with self._responder.logging_failure("The tables' clock"):
                await self._restart_interrupted()
                await self._end_due()

    async def _restart_interrupted(self) -> None:
        shards = self._interrupted & self._online
        if not shards:
            return
        self._interrupted -= shards
        after = 0
        while page := await self._games.run_without_caller(table_rounds.page, after, TABLES_IN_A_STEP):
            ours = [(number, server) for number, server in page if shard_of(self._client, server) in shards]
            await self._step(
                {n: self._games.run_without_caller(table_rounds.restart_time, n, server=s) for n, s in ours}
            )
            after = page[-1][0]

    async def _end_due(self) -> None:
        now = time.monotonic()
        due = [timer.table for timer in self._timers.values() if timer.due <= now]
        for start in range(0, len(due), TABLES_IN_A_STEP):
            self._look_for_outage()
            running = set() if self._responder.closing else self._online - self._interrupted
            tables = due[start : start + TABLES_IN_A_STEP]
            await self._step(
                {t.id: self._end(t) for t in tables if shard_of(self._client, t.server) in running}
            )

    async def _end(self, table: Table) -> None:
        # The timer can go, because `note` is called with the table's next one once `time_is_up` commits.
        if (timer := self._timers.get(table.id)) and timer.table.timer == table.timer:
            del self._timers[table.id]
            await self._games.run_without_caller(table_rounds.time_is_up, table, server=table.server)

    async def _step(self, actions: dict[int, Awaitable[None]]) -> None:
        """Runs a few tables' actions in one commit. If clicks are waiting, then pauses for just as long."""
        started = time.monotonic()
        tasks = [asyncio.create_task(self._act(number, action)) for number, action in actions.items()]
        self._tasks.update(tasks)
        for task in tasks:
            task.add_done_callback(self._tasks.discard)
        if tasks:
            # A table whose server another process has locked goes on waiting, and holds up no other.
            await asyncio.wait(tasks, timeout=1)
            if self._responder.in_flight:
                await asyncio.sleep(min(time.monotonic() - started, 1))

    async def _act(self, table: int, action: Awaitable[None]) -> None:
        with self._responder.logging_failure(f"The deadline of table {table}"):
            await action
