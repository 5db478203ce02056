"""What the bot does unasked: finishing resets, and deleting old data."""

import asyncio
import time

from bot.chat.cogs.base import Cog, Services
from bot.chat.gateway.shards import holds
from bot.games import resets, upkeep
from bot.games.clock import HOUR

TIDY_EVERY_SECONDS = 60


class UpkeepCog(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._loop: asyncio.Task[None] | None = None
        self._pruned_at = self._prune_at = time.monotonic()
        self._database_failures = 0

    async def cog_load(self) -> None:
        self._loop = asyncio.create_task(self._run())

    async def cog_unload(self) -> None:
        if self._loop:
            self._loop.cancel()

    async def _run(self) -> None:
        while True:
            with self.services.responder.logging_failure("Pruning"):
                await self._tidy()
            await self.services.pause(TIDY_EVERY_SECONDS)

    @Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        """The process that had this shard until now may have stopped in the middle of a reset."""
        with self.services.responder.logging_failure("Resetting"):
            await self._finish_resets()

    async def _tidy(self) -> None:
        """Leaves a hosted database asleep until something is due. It is awake anyway while people play."""
        games, now = self.services.games, time.monotonic()
        playing = games.store.idle_seconds < TIDY_EVERY_SECONDS
        # A database fault may have cut a reset short. A query also lets /health see that the fault is over.
        failed = games.database_failures != self._database_failures or not games.store.answering
        if failed or now >= self._prune_at or (playing and now >= self._pruned_at + HOUR):
            self._database_failures = games.database_failures
            await self._finish_resets()
            await self._prune()
        await games.store.scrub()  # This sends PostgreSQL nothing, so it can sleep.

    async def _finish_resets(self) -> None:
        games = self.services.games
        for server in await games.run_without_caller(resets.unfinished_servers):
            while holds(self.services.client, server) and await games.run_without_caller(
                resets.step, server, server=server
            ):
                pass

    async def _prune(self) -> None:
        games, started = self.services.games, time.monotonic()
        now = await games.run_without_caller(
            upkeep.pruning_time, games.clock.confirmed, started - self._pruned_at
        )
        self._pruned_at = started
        while await games.run_without_caller(upkeep.prune, now, self.services.config.keep_days):
            pass
        due = await games.run_without_caller(upkeep.next_due)
        self._prune_at = time.monotonic() + due - games.clock.now()
