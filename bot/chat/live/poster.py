"""Sends every post that answers no interaction: the winners, the lobby, and tournaments' news.

It keeps in memory when each server's next post is due, so it sends the database nothing in between.
"""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord

from bot.chat.gateway.shards import holds, shards_held
from bot.chat.layout.parts import Message
from bot.chat.messages.posts import post_message
from bot.chat.replies.calls import DISCORD_FAULTS, POST_CONNECTIONS, describe
from bot.chat.replies.request import in_thread
from bot.chat.replies.responder import Responder
from bot.faults import log
from bot.games import Games, posts, tournaments
from bot.games.posts import CLAIM_SECONDS, Post

# In all processes together. A server usually needs one or two requests, and Discord allows a bot 50 a second.
SERVERS_A_SECOND = 12
STOP_SECONDS = 5
LONGEST_RETRY_SECONDS = 900
# Discord's codes for refusals that will not pass: the channel or the server is gone, the bot has no access
# or no permission, or the channel is a forum, an archived thread or a locked one.
LASTING_CODES = (10003, 10004, 50001, 50013, 40058, 50083, 160005)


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
        self._due: dict[int, float] = {}  # By server: when to look for posts there.
        self._must_load = False
        self._failing: dict[int, tuple[float, float]] = {}  # By channel: the last wait, and when it ends.
        self._sending: dict[int, asyncio.Task[None]] = {}
        self._loop: asyncio.Task[None] | None = None

    def start(self) -> None:
        self._loop = asyncio.create_task(self._run())

    async def stop(self) -> None:
        """Waits a while for the posts in flight, so that they are recorded and never sent again.

        One that is still on its way after that stays claimed, and so is tried again after the next start.
        """
        if self._loop:
            self._loop.cancel()
            self._loop = None
        sending, self._sending = self._sending, {}
        with suppress(TimeoutError):
            async with asyncio.timeout(STOP_SECONDS):
                await asyncio.gather(*sending.values())

    def reload(self) -> None:
        """Reads again when each post is due, since another process may have served these servers so far."""
        self._must_load = True

    def look_at(self, server: int, due: float = 0) -> None:
        """Makes the sender look for posts in the server at the `due` time, or else at once."""
        due = max(due, self._games.clock.now())
        self._due[server] = min(due, self._due.get(server, due))

    async def send(self, channel: int, name: str, message: Message, *, patient: bool = False) -> int:
        """Posts a message now, and returns its id. Raises one of `DISCORD_FAULTS` if that fails.

        For a few minutes Discord drops a second post with the same `name`. `patient` means no timeout.
        """
        send = partial(
            self._client.get_partial_messageable(channel).send,
            view=message.view(self._responder.links),
            nonce=hashlib.sha256(name.encode()).hexdigest()[:25],  # Discord allows 25 characters.
            allowed_mentions=message.allowed_mentions(),
        )
        return (await self._responder.calls.with_bot_token(send, patient=patient)).id

    async def _run(self) -> None:
        seconds = 1.0
        while True:
            await self._pause(seconds)
            if self._must_load:
                with self._responder.logging_failure("Reading when posts are due"):
                    await self._load()
            # Servers start one by one and evenly, since two bursts could fall into one of Discord's seconds.
            share = shards_held(self._client) / (self._client.shard_count or 1)
            seconds = 1 / (SERVERS_A_SECOND * share) if self._start_next(self._games.clock.now()) else 1.0

    async def _load(self) -> None:
        for server, due in await self._games.run_without_caller(posts.due_times):
            if holds(self._client, server):
                self.look_at(server, due)
        self._must_load = False

    def _start_next(self, now: float) -> bool:
        """Starts on one server that is due. False if none is, or no connection is free."""
        due = [server for server, at in self._due.items() if at <= now and server not in self._sending]
        if not due or len(self._sending) >= POST_CONNECTIONS:
            return False
        # The newest first, so that a tournament's result does not wait behind thousands of weekly posts.
        server = max(due, key=self._due.__getitem__)
        del self._due[server]
        self._sending[server] = asyncio.create_task(self._serve(server))
        return True

    async def _serve(self, server: int) -> None:
        times = [self._games.clock.now() + CLAIM_SECONDS]  # In case the database fails.
        with self._responder.logging_failure("Posting"):
            times = await self._send_due(server)
        self._sending.pop(server, None)
        for due in times:
            self.look_at(server, due)

    async def _send_due(self, server: int) -> list[float]:
        """Settles and sends all that is due in the server. Returns the times at which to look again."""
        run = self._games.run_without_caller
        while self._loop:
            if await run(tournaments.settle_step, server, server=server):
                continue
            self._due.pop(server, None)  # The claim finds every time that has been noted so far.
            found = await run(posts.claim, server, server=server)
            if not isinstance(found, Post):
                return found
            # A post that is not finished stays claimed for a while, and then comes up again.
            wait, retry_at = self._failing.get(found.channel, (CLAIM_SECONDS / 2, 0))
            if self._games.clock.now() < retry_at:
                continue
            if await self._deliver(found):
                self._failing.pop(found.channel, None)
            else:
                wait = min(2 * wait, LONGEST_RETRY_SECONDS)
                self._failing[found.channel] = wait, self._games.clock.now() + wait - 1
        return []

    async def _deliver(self, post: Post) -> bool:
        """Sends a post, and records what became of it. False if it must be tried again."""
        run, server = self._games.run_without_caller, post.server
        try:
            message = await self.send(post.channel, f"{server} {post.name}", post_message(post), patient=True)
        except DISCORD_FAULTS as error:
            code = refusal_code(error)
            if code in LASTING_CODES:
                log.warning("Discord refused a post in server %s. %s", server, describe(error))
            else:
                self._responder.faults.report(f"A post was not sent. {describe(error)}")
            if code is None:
                return False
            await run(posts.note_refusal, post, code, code in LASTING_CODES, server=server)
        else:
            await run(posts.finish, post, message, server=server)
        return True


def refusal_code(error: Exception) -> int | None:
    """Discord's code, if it has refused the post itself. None for a failure that may soon pass.

    After a 400 such as AutoMod's, Discord would refuse this post again, but not the next.
    """
    if isinstance(error, discord.HTTPException) and (error.code in LASTING_CODES or error.status == 400):
        return error.code or None
    return None


def may_post(allowed: discord.Permissions, is_thread: bool) -> bool:
    """Whether these permissions let the bot post in a channel."""
    may_send = allowed.send_messages_in_threads if is_thread else allowed.send_messages
    return allowed.administrator or (allowed.view_channel and may_send)


def may_post_here(interaction: discord.Interaction) -> bool:
    """Whether the bot's permissions let it post in the interaction's channel."""
    return may_post(interaction.app_permissions, in_thread(interaction))
