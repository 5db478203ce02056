"""Sends every post that answers no interaction: weekly winners, the puzzle's best, and tournaments' results.

It keeps in memory when each server's next post is due, so it sends the database nothing in between.
"""

import asyncio
import hashlib
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.chat.gateway.shards import holds, shards_held
from bot.chat.messages.posts import post_message
from bot.chat.replies.calls import CALL_SECONDS, DISCORD_FAULTS, POST_CONNECTIONS, describe
from bot.chat.replies.responder import Responder
from bot.faults import log
from bot.games import Games, posts, tournaments
from bot.games.clock import DAY, HOUR
from bot.games.posts import CLAIM_SECONDS, Post

SERVERS_A_SECOND = 15  # In all processes together. Discord allows a bot 50 requests a second.
LONGEST_RETRY_SECONDS = 900
# Discord's codes for refusals that will not pass: the channel or the server is gone, the bot has no access
# or no permission, or the channel is a forum, an archived thread or a locked one.
LASTING_CODES = (10003, 10004, 50001, 50013, 40058, 50083, 160005)
_LONGEST_WAIT = 7 * DAY + 2 * HOUR  # A post that is due any later was scheduled by a wrong clock.


class Poster:
    """Each server's posts have a task of their own, so a failing channel holds up no other."""

    def __init__(
        self,
        client: discord.AutoShardedClient,
        games: Games,
        responder: Responder,
        pause: Callable[[float], Awaitable[None]],
    ) -> None:
        self._client, self._games, self._responder, self._pause = client, games, responder, pause
        self._due: dict[int, float] = {}  # By server.
        self._loaded = False
        self._failures = Counter[int]()  # In a row, by server.
        self._sending: dict[int, asyncio.Task[None]] = {}
        self._loop: asyncio.Task[None] | None = None

    def start(self) -> None:
        self._loop = asyncio.create_task(self._run())

    async def stop(self) -> None:
        """Waits for the posts in flight, so that they are recorded and never sent again."""
        if self._loop:
            self._loop.cancel()
            self._loop = None
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*self._sending.values()), CALL_SECONDS + 1)

    def reload(self) -> None:
        """Has the due times read again, since another process may have served these servers until now."""
        self._loaded = False

    def look_at(self, server: int, due: float = 0) -> None:
        """Call it when the time of the server's next post has changed. It looks then, or else at once."""
        self._schedule(server, max(due, self._games.clock.at_least()))

    def _schedule(self, server: int, due: float) -> None:
        self._due[server] = min(due, self._due.get(server, due))

    async def _run(self) -> None:
        now = 0.0
        while True:
            await self._pause(1)
            earlier, now = now, self._games.clock.at_least()
            if now < earlier - 60:  # The clock was ahead, so each due time may be a week too late.
                self._due = dict.fromkeys(self._due, now)
            if not self._loaded:
                with self._responder.logging_failure("Reading when posts are due"):
                    await self._load(now)
            self._start_due(now)

    async def _load(self, now: float) -> None:
        for server, due in await self._games.run_without_caller(posts.due_times):
            if holds(self._client, server):
                self._schedule(server, due if due < now + _LONGEST_WAIT else now)
        self._loaded = True

    def _start_due(self, now: float) -> None:
        share = shards_held(self._client) / (self._client.shard_count or 1)
        room = min(max(1, int(SERVERS_A_SECOND * share)), POST_CONNECTIONS - len(self._sending))
        due = [server for server, at in self._due.items() if at <= now and server not in self._sending]
        # The newest first, so that a tournament's result does not wait behind thousands of weekly posts.
        for server in sorted(due, key=self._due.__getitem__, reverse=True)[:room]:
            del self._due[server]
            self._sending[server] = asyncio.create_task(self._serve(server))

    async def _serve(self, server: int) -> None:
        done = False
        with self._responder.logging_failure("Posting"):
            done = await self._send_due(server)
        del self._sending[server]
        if done:
            del self._failures[server]
        else:
            wait = min(CLAIM_SECONDS * 2 ** min(self._failures[server], 10), LONGEST_RETRY_SECONDS)
            self._failures[server] += 1
            self._schedule(server, self._games.clock.at_least() + wait)

    async def _send_due(self, server: int) -> bool:
        """Settles and sends all that is due in the server. False if something must be tried again."""
        run = self._games.run_without_caller
        while self._loop:
            if await run(tournaments.settle_step, server, self._games.clock.at_least(), server=server):
                continue
            found = await run(posts.claim, server, server=server)
            if not isinstance(found, Post):
                for due in found:
                    self._schedule(server, due)
                break
            if not await self._send(found):
                return False
        return True

    async def _send(self, post: Post) -> bool:
        refusal = None
        try:
            async with asyncio.timeout(CALL_SECONDS):
                if not await self._post_unless_early(post):
                    return False
        except DISCORD_FAULTS as error:
            status, code = getattr(error, "status", None), getattr(error, "code", None)
            if code in LASTING_CODES:
                log.warning("Discord refused a post in server %s. %s", post.server, describe(error))
                refusal = code
            else:
                self._responder.faults.report(f"A post was not sent. {describe(error)}")
                # After a 400 such as AutoMod's, Discord would refuse this post again, but not the next.
                if not (status == 400 and code):
                    return False
        await self._games.run_without_caller(posts.finish, post, refusal, server=post.server)
        return True

    async def _post_unless_early(self, post: Post) -> bool:
        # Discord drops a second post with the same nonce, which has at most 25 characters.
        nonce = hashlib.sha256(f"{post.server} {post.name}".encode()).hexdigest()[:25]
        message, channel = post_message(post), self._client.get_partial_messageable(post.channel)
        pings = discord.AllowedMentions(
            everyone=False, roles=False, users=[*map(discord.Object, message.pings)]
        )
        sent = await channel.send(
            view=message.view(self._responder.links), nonce=nonce, allowed_mentions=pings
        )
        self._games.clock.note_discord_time(sent.created_at.timestamp())
        if sent.created_at.timestamp() >= post.not_before - 60:
            return True
        log.warning("This machine's clock is ahead, so a post came early. Taking it back.")
        await sent.delete()
        return False
