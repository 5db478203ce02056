"""One interaction, from its arrival to its reply."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar, TypeVarTuple

import discord
from discord.utils import MISSING
from msgspec import Struct

from bot.chat.connections import Connections
from bot.chat.messages import notices
from bot.chat.messages.layout import Message, Place, in_place
from bot.games import Caller, Context, Games
from bot.games.context import Where
from bot.store import DIRECT_MESSAGES, NotStarted

Args = TypeVarTuple("Args")
T = TypeVar("T")

# An interaction can be answered for 3 s, so we ask for more time (we "defer") at 2.
DEFER_AFTER_SECONDS = 2.0
_DISCORD_EPOCH = 1_420_070_400_000  # An id's upper bits count milliseconds from this one.
_MANAGES_SERVER = discord.Permissions(manage_guild=True, administrator=True).value


class TooLate(Exception):
    """Discord refused to wait for the reply, so the action is not run."""


class Shown(Struct, frozen=True):
    """The message in which a reply appeared."""

    message: int
    private: bool


class Request:
    """What a command or a button is handed: `run` an action, then `reply`.

    An action starts only if its reply can be shown: with a connection held for it, or after Discord has
    granted more time. Once started, it is never run again, so a slow reply is the same as a quick one.
    """

    def __init__(
        self, interaction: discord.Interaction, games: Games, connections: Connections, private: bool
    ) -> None:
        """`private` is how the reply is expected to go, which a deferral must say in advance."""
        self.interaction = interaction
        self.caller = caller_of(interaction)
        self.replied = False
        self.shown: Shown | None = None
        self._games = games
        self._connections = connections
        self._private = private
        self._holds_connection = False
        self._defer_at = math.inf
        self._deferral: asyncio.Task[bool] | None = None

    @property
    def is_submit(self) -> bool:
        """Whether it is a form that has been filled in."""
        return self.interaction.type is discord.InteractionType.modal_submit

    async def start(self, seconds_left: float) -> None:
        """Waits for a connection, and arranges to defer if there is no reply in `seconds_left`."""
        self._defer_at = asyncio.get_running_loop().time() + seconds_left
        self._connections.alarms.set(self._defer, self._defer_at)
        if not self._connections.prompt.locked():
            self._holds_connection = await self._connections.prompt.acquire()
            return
        with suppress(TimeoutError):
            async with asyncio.timeout_at(self._defer_at):
                self._holds_connection = await self._connections.prompt.acquire()

    async def run(
        self, action: Callable[[Context, Caller, *Args], Awaitable[T]], *args: *Args, everywhere: bool = False
    ) -> T:
        """Runs an action for the caller, and returns its facts once it is on disk."""
        if self._holds_connection:
            try:
                return await self._games.run(
                    action, self.caller, *args, everywhere=everywhere, start_by=self._defer_at
                )
            except NotStarted:
                pass
        if not await self._defer():
            raise TooLate
        return await self._games.run(action, self.caller, *args, everywhere=everywhere)

    async def reply(self, message: Message) -> None:
        """Sends the one reply, and sets `shown` if Discord took it. If not, the next click redraws it."""
        self._stop_waiting()
        if self._deferral:
            if await self._deferral:
                self.shown = await self._connections.call(partial(self._send_late, message))
        else:
            self.shown = await self._call(partial(self._send, message))

    async def open_form(self, form: discord.ui.Modal) -> None:
        """Replies with a modal. Call it before anything is awaited, since it cannot follow a deferral."""
        if self._deferral:
            await self.reply(notices.busy())
            return
        self._stop_waiting()
        if await self._call(partial(self.interaction.response.send_modal, form)):
            self.shown = Shown(0, private=True)

    def close(self) -> None:
        """Gives back what `start` took."""
        if not self.replied:
            self._stop_waiting()
        self._release()

    def _stop_waiting(self) -> None:
        self.replied = True
        self._connections.alarms.clear(self._defer)

    def _defer(self) -> asyncio.Task[bool]:
        if self._deferral is None:
            self._deferral = asyncio.create_task(self._ask_for_time())
        return self._deferral

    async def _ask_for_time(self) -> bool:
        return bool(await self._call(partial(self.interaction.response.defer, ephemeral=self._private)))

    async def _call(self, call: Callable[[], Awaitable[T]]) -> T | None:
        if not self._holds_connection:
            return await self._connections.call(call)
        try:
            return await self._connections.call_now(call)
        finally:
            self._release()

    def _release(self) -> None:
        if self._holds_connection:
            self._holds_connection = False
            self._connections.prompt.release()

    async def _send(self, message: Message) -> Shown:
        response, clicked = self.interaction.response, self.interaction.message
        if clicked and message.place is Place.CLICKED:
            await response.edit_message(view=message.borrowed_view())
            return Shown(clicked.id, clicked.flags.ephemeral)
        sent = await response.send_message(
            view=message.borrowed_view(),
            files=message.files() or MISSING,
            ephemeral=message.place is Place.PRIVATE,
        )
        return Shown(sent.message_id or 0, sent.is_ephemeral())

    async def _send_late(self, message: Message) -> Shown:
        interaction, private = self.interaction, message.place is Place.PRIVATE
        is_command = interaction.message is None
        fits_the_deferral = private == self._private if is_command else message.place is Place.CLICKED
        sent: discord.Message
        if fits_the_deferral:
            sent = await interaction.edit_original_response(
                view=message.view(), attachments=message.files() or MISSING
            )
        else:
            if is_command:
                # Who sees a deferred answer cannot change. Fill it, or the follow-up would take its place.
                await interaction.edit_original_response(view=in_place("…").view())
            sent = await interaction.followup.send(view=message.view(), ephemeral=private, wait=True)
            if is_command:
                await interaction.delete_original_response()
        return Shown(sent.id, sent.flags.ephemeral)


def caller_of(interaction: discord.Interaction) -> Caller:
    """What the games may know of an interaction."""
    if interaction.guild_id:
        server = interaction.guild_id
        only_user_install = interaction.is_user_integration() and not interaction.is_guild_integration()
        where = Where.SERVER_WITHOUT_BOT if only_user_install else Where.SERVER
    elif interaction.context.private_channel:
        server, where = interaction.channel_id or 0, Where.GROUP_CHAT
    else:
        server, where = DIRECT_MESSAGES, Where.DIRECT_MESSAGES
    return Caller(
        server=server,
        where=where,
        user=interaction.user.id,
        name=interaction.user.display_name,
        interaction=interaction.id,
        at=((interaction.id >> 22) + _DISCORD_EPOCH) / 1000,
        channel=interaction.channel_id or 0,
        manages_server=bool(interaction.permissions.value & _MANAGES_SERVER),
        locale=interaction.locale.value,
    )
