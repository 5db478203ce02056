"""Keeps to Discord's limits on identifies, which open a gateway session.

Discord takes one every 5 s, and resets the token of a bot that sends over about 1,000 in a day.
"""

import asyncio
import math
import time
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, suppress

import discord

from bot.chat.gateway.shards import shards_held
from bot.chat.replies.calls import DISCORD_FAULTS, BotTokenCalls
from bot.faults import log
from bot.store import DatabaseUnavailable

PACE_SECONDS = 5.0
# Kept in reserve, since more identifies may be sent between Discord's answer and our own identify.
SPARE = 20

NamedLock = Callable[[str], AbstractAsyncContextManager[object]]


def seconds_to_wait(limits: discord.SessionStartLimits, shards: int) -> float:
    """How long a start must wait. Once few identifies are left, they are spread over the rest of the day.

    So a bot that crashes again and again slows down early, and is not locked out once it is mended.
    """
    usable, until_reset = limits.remaining - SPARE, limits.reset_after / 1000
    if usable < shards:
        return until_reset
    if limits.remaining < limits.total / 4:
        return until_reset * shards / usable
    return 0


class Identifies:
    """Decides when a shard may identify. `lock` holds across all of the bot's processes."""

    def __init__(self, lock: NamedLock) -> None:
        self._lock = lock
        self._call = BotTokenCalls()  # Not the posts' connections, so that no backlog delays a reconnection.
        self._concurrency = 1
        self._asked_at = -math.inf
        self._turns: set[asyncio.Task[None]] = set()
        self._granted: dict[int, asyncio.Event] = {}  # Shards whose turn it is. Identifying sets the event.

    async def before_connecting(self, client: discord.AutoShardedClient) -> None:
        """Waits if the day's identifies are running low."""
        limits = await self._ask(client, patient=True)
        shards = shards_held(client)
        await _wait(seconds_to_wait(limits, shards), limits)

    async def before_identifying(self, client: discord.AutoShardedClient, shard: int) -> None:
        """Uses up the shard's turn. If the turn ran out while the socket was opening, waits for another."""
        if shard not in self._granted:
            await self.wait_for_turn(client, shard)
        if used := self._granted.pop(shard, None):
            used.set()

    async def wait_for_turn(self, client: discord.AutoShardedClient, shard: int) -> None:
        """Waits for this shard's turn, and for the next day if today's identifies are used up.

        Call it before the socket is opened, since discord.py gives up on an open one after a minute.
        """
        # Asking how many identifies are left is rate limited too, so a recent answer will do.
        if time.monotonic() - self._asked_at > PACE_SECONDS / 2:
            # If Discord fails or a rate limit holds the question back, the spare identifies cover this one.
            with suppress(discord.GatewayNotFound, *DISCORD_FAULTS):
                limits = await self._ask(client)
                if limits.remaining <= SPARE:
                    await _wait(seconds_to_wait(limits, 1), limits)
        granted = asyncio.Event()
        turn = asyncio.create_task(self._take_turn(shard, granted))
        self._turns.add(turn)
        turn.add_done_callback(self._turns.discard)
        await granted.wait()

    async def aclose(self) -> None:
        self._call.abandon()
        for turn in self._turns:
            turn.cancel()
        await asyncio.gather(*self._turns, return_exceptions=True)

    async def _ask(
        self, client: discord.AutoShardedClient, patient: bool = False
    ) -> discord.SessionStartLimits:
        limits = await self._call(client.fetch_session_start_limits, patient=patient)
        self._concurrency, self._asked_at = limits.max_concurrency, time.monotonic()
        return limits

    async def _take_turn(self, shard: int, granted: asyncio.Event) -> None:
        """Takes the lock, sets `granted`, and keeps the lock for 5 s after the shard has identified."""
        try:
            async with AsyncExitStack() as held:
                try:
                    await held.enter_async_context(self._lock(f"identify {shard % self._concurrency}"))
                except DatabaseUnavailable:
                    # Without the database, this process can still keep its own pace.
                    await asyncio.sleep(PACE_SECONDS)
                used = self._granted[shard] = asyncio.Event()
                granted.set()
                try:
                    await asyncio.wait_for(used.wait(), PACE_SECONDS)
                except TimeoutError:
                    self._granted.pop(shard, None)
                if used.is_set():
                    await asyncio.sleep(PACE_SECONDS)
        finally:
            granted.set()


async def _wait(seconds: float, limits: discord.SessionStartLimits) -> None:
    if seconds:
        log.warning(
            "Only %d of today's %d connections to Discord are left, and using them up would reset the token. "
            "Connecting in %d s.",
            limits.remaining,
            limits.total,
            math.ceil(seconds),
        )
        await asyncio.sleep(seconds)
