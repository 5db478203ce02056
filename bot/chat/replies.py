"""Gets every interaction its answer, within Discord's three seconds."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from enum import Enum, auto
from functools import partial
from typing import TypeVar

import aiohttp
import discord
from msgspec import Struct

from bot.chat.messages import notices
from bot.chat.messages.layout import notice
from bot.errors import Refusal
from bot.faults import FaultLog, log
from bot.games import Caller
from bot.store import DIRECT_MESSAGES, StoreFault

T = TypeVar("T")

# Leaves a second of the three for the request that asks Discord for more time.
DEFER_AFTER_SECONDS = 2.0
# Discord.py would retry a failing request for 25 s, long after its interaction has died.
REQUEST_SECONDS = 8.0
MOST_IN_FLIGHT = 1_200
# A refusal costs half as much as a move, so in a flood too many would crowd out the moves.
MOST_REFUSALS_IN_FLIGHT = 100
# Connections for answers that must be prompt, and for all other requests. Each costs memory and a file.
PROMPT_LINES, OTHER_LINES = 256, 64
DISCORD_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)


class Place(Enum):
    NEW = auto()
    PRIVATE = auto()
    CLICKED = auto()


class Reply(Struct, frozen=True):
    view: discord.ui.LayoutView
    place: Place
    then: Callable[[int | None], Awaitable[None]] | None = None  # Given the message's id, if it was sent.


Work = Callable[[Caller], Awaitable[Reply]]
Serve = Callable[[], Awaitable[Reply]]


def private(text: str) -> Reply:
    return Reply(notice(text), Place.PRIVATE)


def describe(error: Exception) -> str:
    """The cause alone. An error's own text may hold a URL with a token in it."""
    if isinstance(error, discord.HTTPException):
        meaning = {10062: " (the answer came too late)", 40060: " (it had an answer already)"}
        return f"Discord answered {error.status}, code {error.code}{meaning.get(error.code, '')}."
    if isinstance(error, TimeoutError):
        return "Discord kept failing (5xx or 429), or did not answer."
    return f"The connection to Discord failed ({type(error).__name__})."


class Responder:
    def __init__(self) -> None:
        self.faults = FaultLog()
        self._in_flight = 0
        self._idle = asyncio.Event()
        self._closing = False
        self._prompt_line, self._other_line = asyncio.Semaphore(PROMPT_LINES), asyncio.Semaphore(OTHER_LINES)

    async def answer(self, interaction: discord.Interaction, work: Work, is_private: bool = False) -> None:
        """Runs the work and sends its reply. `is_private` is how the reply is expected to go."""
        if self._in_flight >= MOST_IN_FLIGHT + MOST_REFUSALS_IN_FLIGHT:
            self.faults.report("There are more clicks than can even be refused. Some get no answer.")
            return
        self._in_flight += 1
        try:
            if refusal := self._turn_away():
                await self.request(partial(_send, interaction, refusal))
                return
            serve = partial(_guarded, work, _caller(interaction))
            reply, message = await self._in_time(interaction, serve, is_private)
            if reply and reply.then:
                await reply.then(message)
        finally:
            self._in_flight -= 1
            if self._closing and not self._in_flight:
                self._idle.set()

    async def request(self, call: Callable[[], Awaitable[T]]) -> T | None:
        """None if Discord did not take it. The game is saved by then, and the next click redraws it."""
        async with self._other_line:
            return await self._attempt(call)

    async def _attempt(self, call: Callable[[], Awaitable[T]]) -> T | None:
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                try:
                    return await call()
                except (aiohttp.ServerDisconnectedError, aiohttp.ClientOSError):
                    # Usually a kept-alive connection that had gone stale. Discord takes one answer only.
                    return await call()
        except DISCORD_FAULTS as error:
            self.faults.report(f"A reply was not shown; no hand is lost. {describe(error)}")
            return None

    async def finish(self) -> None:
        """Waits for the interactions in flight, and turns later ones away."""
        self._closing = True
        if self._in_flight:
            await self._idle.wait()

    def _turn_away(self) -> Reply | None:
        if self._closing:
            return private(notices.RESTARTING)
        if self._in_flight > MOST_IN_FLIGHT:
            self.faults.report("There are more clicks than can be served. Some are asked to try again.")
            return private(notices.BUSY)
        return None

    async def _in_time(
        self, interaction: discord.Interaction, serve: Serve, is_private: bool
    ) -> tuple[Reply | None, int | None]:
        """Work starts only with a connection held for it, or with more time granted. So it can be shown."""
        request = self.request
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(self._patience(interaction)):
                    await held.enter_async_context(self._prompt_line)
                    request = self._attempt
                    reply = await serve()
            except TimeoutError:
                if not await request(partial(interaction.response.defer, ephemeral=is_private)):
                    return None, None
            else:
                return reply, await request(partial(_send, interaction, reply))
        # The timeout withdrew the work. If it had started already, this shows what it did.
        reply = await serve()
        return reply, await self.request(partial(_send, interaction, reply, is_private))

    def _patience(self, interaction: discord.Interaction) -> float:
        age = (discord.utils.utcnow() - interaction.created_at).total_seconds()
        if age >= DEFER_AFTER_SECONDS:
            self.faults.report("Interactions arrive late: the bot is behind, or the clock is fast.")
            raise TimeoutError
        return DEFER_AFTER_SECONDS - max(age, 0)


def _caller(interaction: discord.Interaction) -> Caller:
    permissions = interaction.permissions
    return Caller(
        interaction.guild_id or DIRECT_MESSAGES,
        interaction.user.id,
        interaction.user.display_name,
        interaction.id,
        interaction.channel_id or 0,
        permissions.manage_guild or permissions.administrator,
    )


async def _guarded(work: Work, caller: Caller) -> Reply:
    try:
        return await work(caller)
    except Refusal as refusal:
        return private(str(refusal))
    except StoreFault:
        return private(notices.CANNOT_SAVE)
    except Exception:
        log.exception("An interaction failed.")
        return private(notices.UNEXPECTED)


async def _send(
    interaction: discord.Interaction, reply: Reply, deferred_privately: bool = False
) -> int | None:
    view, ephemeral = reply.view, reply.place is Place.PRIVATE
    clicked = interaction.message if reply.place is Place.CLICKED else None
    if not interaction.response.is_done():
        if clicked:
            await interaction.response.edit_message(view=view)
            return clicked.id
        return (await interaction.response.send_message(view=view, ephemeral=ephemeral)).message_id
    is_command = interaction.message is None
    if clicked or (is_command and ephemeral == deferred_privately):
        return (await interaction.edit_original_response(view=view)).id
    if is_command:
        # A deferred answer cannot change who sees it. Until it is filled, a follow-up would take its place.
        await interaction.edit_original_response(view=notice("…"))
    message = await interaction.followup.send(view=view, ephemeral=ephemeral, wait=True)
    if is_command:
        await interaction.delete_original_response()
    return message.id
