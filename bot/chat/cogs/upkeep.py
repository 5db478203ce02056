"""What the bot does unasked: announcing each week's winners, finishing resets, and deleting old data."""

import asyncio
import hashlib
import time
from collections.abc import Awaitable, Callable

from bot.chat.cogs.base import Cog, Services
from bot.chat.gateway.shards import holds
from bot.chat.messages.announcements import winners_message
from bot.chat.replies.calls import DISCORD_FAULTS, describe
from bot.faults import log
from bot.games import announcements, resets, upkeep
from bot.games.clock import HOUR, week_of

ANNOUNCE_EVERY_SECONDS = 10
TIDY_EVERY_SECONDS = 60
_SERVERS_AT_A_TIME = 20
# Beside 403 and 404, the refusals that will not pass: a forum, an archived thread and a locked one.
_LASTING_CODES = (40058, 50083, 160005)


class UpkeepCog(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._loops: list[asyncio.Task[None]] = []
        self._all_announced: int | None = None  # A week before which nothing is left to announce.
        self._pruned_at = self._prune_at = time.monotonic()
        self._database_failures = 0

    async def cog_load(self) -> None:
        self._loops = [
            asyncio.create_task(
                self._repeat("Announcing", self._announce_ended_weeks, ANNOUNCE_EVERY_SECONDS)
            ),
            asyncio.create_task(self._repeat("Pruning", self._tidy, TIDY_EVERY_SECONDS)),
        ]

    async def cog_unload(self) -> None:
        for loop in self._loops:
            loop.cancel()

    async def _repeat(self, what: str, step: Callable[[], Awaitable[None]], seconds: float) -> None:
        while True:
            with self.services.responder.logging_failure(what):
                await step()
            await self.services.pause(seconds)

    @Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        """The process that had this shard until now may have stopped in the middle of a reset."""
        with self.services.responder.logging_failure("Resetting"):
            await self._finish_resets()

    async def _tidy(self) -> None:
        """Leaves a hosted database asleep until something is due. It is awake anyway while people play."""
        games, now = self.services.games, time.monotonic()
        playing = games.store.idle_seconds < TIDY_EVERY_SECONDS
        # A failure may have cut a reset short, and only a query can show /health that it is over.
        failed = games.database_failures != self._database_failures or not games.store.answering
        if failed or now >= self._prune_at or (playing and now >= self._pruned_at + HOUR):
            self._database_failures = games.database_failures
            await self._finish_resets()
            await self._prune()
        await games.store.scrub(games.clock.now())  # It sends PostgreSQL nothing.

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

    async def _announce_ended_weeks(self) -> None:
        this_week = week_of(self.services.games.clock.now())
        if this_week == self._all_announced:
            return
        # Newest first: after a long outage, only the last week in which anybody played is announced.
        for week in range(this_week - 1, this_week - upkeep.WEEKS_KEPT, -1):
            if not await self._announce_week(week):
                return
        self._all_announced = this_week

    async def _announce_week(self, week: int) -> bool:
        """True if there was nothing left for this process to post."""
        after, finished = 0, True
        while servers := await self.services.games.run_without_caller(
            announcements.awaiting, week, after, _SERVERS_AT_A_TIME
        ):
            if week >= week_of(self.services.games.clock.now()):
                return False  # The clock has been corrected.
            if ours := [server for server in servers if holds(self.services.client, server)]:
                finished = False
                await asyncio.gather(*(self._post(server, week) for server in ours))
            after = servers[-1]
        return finished

    async def _post(self, server: int, week: int) -> None:
        games = self.services.games
        winners = await games.run_without_caller(announcements.claim, server, week, server=server)
        if winners is None:
            return
        # Discord drops a second post with the same nonce, which has at most 25 characters.
        nonce = hashlib.sha256(f"{server} {week}".encode()).hexdigest()[:25]
        channel = self.services.client.get_partial_messageable(winners.channel)
        try:
            post = await channel.send(view=winners_message(winners).view(), nonce=nonce)
            games.clock.note_discord_time(post.created_at.timestamp())
            if week_of(post.created_at.timestamp()) <= week:
                log.warning("This machine's clock is ahead, so a week was announced early. Taking it back.")
                await post.delete()
                return
        except DISCORD_FAULTS as error:
            status, code = getattr(error, "status", None), getattr(error, "code", None)
            if status in (403, 404) or code in _LASTING_CODES:
                log.warning("Announcements are now off in server %s. %s", server, describe(error))
                await games.run_without_caller(announcements.refused, server, winners.channel, server=server)
                return
            self.services.responder.faults.report(f"An announcement was not posted. {describe(error)}")
            if status != 400:  # Discord would refuse the same post again, but may take next week's.
                return
        await games.run_without_caller(announcements.posted, server, week, server=server)
