"""One interaction, from its arrival to its reply."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar, TypeVarTuple

import discord
from discord import ChannelType
from discord.utils import MISSING
from msgspec import Struct

from bot.chat import internals
from bot.chat.layout.parts import Links, Message, SendAs, edited
from bot.chat.messages import notices
from bot.chat.replies.calls import ANSWERED_ALREADY, DiscordCalls
from bot.games import Caller, Context, Games
from bot.games.context import ChatKind
from bot.store import NotStarted
from bot.store.queries.servers import DIRECT_MESSAGES

Args = TypeVarTuple("Args")
T = TypeVar("T")

# An interaction can be answered for 3 s, so we ask for more time (we "defer") at 2.
ANSWER_SECONDS, DEFER_AFTER_SECONDS = 3.0, 2.0
_THREADS = (ChannelType.public_thread, ChannelType.private_thread, ChannelType.news_thread)


class TooLate(Exception):
    """It is too late to answer the interaction, so its action is not run."""


class Shown(Struct, frozen=True):
    """The message in which a reply appeared."""

    message: int
    private: bool
    follow_up: bool = False  # If so, it is not the message that Discord calls the "original" response.


class Request:
    """What a command or a button is handed: `run` an action, then `reply`.

    An action starts only if its reply can be shown: with a connection held for it, or after Discord has
    granted more time. If the action then runs long, the request defers, and the handler need not know.
    """

    def __init__(
        self, interaction: discord.Interaction, games: Games, calls: DiscordCalls, links: Links, private: bool
    ) -> None:
        """`private` is how the reply is expected to go, which a deferral must say in advance."""
        self.interaction = interaction
        self.caller = caller_of(interaction)
        # The message that a reply with `SendAs.EDIT` replaces. If None, that reply is a new message.
        self.edits = interaction.message
        self.replied = False
        self.shown: Shown | None = None
        self.answered_already = False  # Whether Discord had an answer before our first try at one.
        self._games = games
        self._calls = calls
        self._links = links
        self._private = private
        self._holds_connection = False
        self._has_tried = False
        self._defer_at = math.inf
        self._timer: asyncio.TimerHandle | None = None
        self._deferral: asyncio.Task[bool] | None = None

    @property
    def typed(self) -> str | None:
        """The text of a form that has been filled in. None for a command or a click."""
        if self.interaction.type is not discord.InteractionType.modal_submit:
            return None
        return internals.typed_in_form(self.interaction)

    @property
    def may_attach_files(self) -> bool:
        """Whether a reply may hold a picture or a file. Only a server's channel can forbid that."""
        allowed = self.interaction.app_permissions
        return not self.interaction.guild_id or allowed.attach_files or allowed.administrator

    async def start(self, seconds_left: float) -> None:
        """Waits for a connection, and arranges to defer on it if there is no reply in `seconds_left`."""
        loop, connections = asyncio.get_running_loop(), self._calls.first_answers
        self._defer_at = loop.time() + seconds_left
        try:
            # A free connection comes at once, and needs no timer.
            async with asyncio.timeout(ANSWER_SECONDS if connections.locked() else None):
                self._holds_connection = await connections.acquire()
        except TimeoutError:
            raise TooLate from None
        self._timer = loop.call_at(self._defer_at, self._defer)

    async def run(
        self, action: Callable[[Context, Caller, *Args], Awaitable[T]], *args: *Args, everywhere: bool = False
    ) -> T:
        """Runs an action for the caller, and returns its result once it is on disk."""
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
                self.shown = await self._calls.make(partial(self._send_late, message))
        else:
            self.shown = await self._answer_first(partial(self._send, message))

    async def follow_up(self, message: Message) -> None:
        """Sends a new message after the reply, if Discord took that."""
        if self.shown:
            await self._calls.make(partial(self._send_follow_up, message))

    async def edit_reply(self, message: Message) -> bool:
        """Redraws the reply, which works for 15 minutes and needs no permission. False if that failed."""
        if not self.shown or self.interaction.is_expired():
            return False
        view = message.view(self._links)
        if self.shown.follow_up:
            edit = partial(self.interaction.followup.edit_message, self.shown.message, view=view)
            return bool(await self._calls.make(edit))
        return bool(await self._calls.make(partial(self.interaction.edit_original_response, view=view)))

    async def open_form(self, form: discord.ui.Modal) -> None:
        """Replies with a modal. Call it before anything is awaited: a modal cannot follow a deferral."""
        if self._deferral:
            await self.reply(notices.busy())
            return
        self._stop_waiting()
        if await self._answer_first(partial(self.interaction.response.send_modal, form)):
            self.shown = Shown(0, private=True)

    def close(self) -> None:
        """Frees the connection, and cancels the timer."""
        self._stop_waiting()
        self._release()

    def _stop_waiting(self) -> None:
        self.replied = True
        if self._timer:
            self._timer.cancel()

    def _defer(self) -> asyncio.Task[bool]:
        if self._deferral is None:
            self._deferral = asyncio.create_task(self._ask_for_time())
        return self._deferral

    async def _ask_for_time(self) -> bool:
        return bool(
            await self._answer_first(partial(self.interaction.response.defer, ephemeral=self._private))
        )

    async def _answer_first(self, answer: Callable[[], Awaitable[T]]) -> T | None:
        """Sends the interaction's first answer: a message, a form or a deferral. None if that failed."""
        call = partial(self._try_to_answer, answer)
        if not self._holds_connection:
            return await self._calls.make(call)
        try:
            return await self._calls.make_now(call)
        finally:
            self._release()

    async def _try_to_answer(self, answer: Callable[[], Awaitable[T]]) -> T:
        is_first_try, self._has_tried = not self._has_tried, True
        started = time.monotonic()
        try:
            return await answer()
        except discord.HTTPException as error:
            # After a retry, ours or discord.py's, the answer that Discord has may be our own earlier one.
            retried = not is_first_try or time.monotonic() - started >= internals.FIRST_RETRY_SECONDS
            self.answered_already = error.code == ANSWERED_ALREADY and not retried
            raise

    def _release(self) -> None:
        if self._holds_connection:
            self._holds_connection = False
            self._calls.first_answers.release()

    async def _send(self, message: Message) -> Shown:
        response, clicked = self.interaction.response, self.edits
        if clicked and message.send_as is SendAs.EDIT:
            await response.edit_message(
                view=message.view(self._links), attachments=message.files() or MISSING
            )
            return Shown(clicked.id, clicked.flags.ephemeral)
        sent = await response.send_message(
            view=message.view(self._links),
            files=message.files() or MISSING,
            ephemeral=message.send_as is SendAs.PRIVATE,
            allowed_mentions=message.allowed_mentions(),
        )
        return Shown(sent.message_id or 0, sent.is_ephemeral())

    async def _send_late(self, message: Message) -> Shown:
        interaction, private = self.interaction, message.send_as is SendAs.PRIVATE
        is_command = interaction.message is None
        if is_command:
            # A deferred answer is filled in by an edit, which cannot ping, nor change who sees it.
            fits_the_deferral = private == self._private and not message.pings
        else:
            fits_the_deferral = message.send_as is SendAs.EDIT and self.edits is not None
        sent: discord.Message
        if fits_the_deferral:
            sent = await interaction.edit_original_response(
                view=message.view(self._links), attachments=message.files() or MISSING
            )
        else:
            if is_command:
                # Discord would take the follow-up for an edit of a deferred answer that is still empty.
                await interaction.edit_original_response(view=edited("…").view(self._links))
            sent = await self._send_follow_up(message)
            if is_command:
                await interaction.delete_original_response()
        return Shown(sent.id, sent.flags.ephemeral, follow_up=not fits_the_deferral)

    async def _send_follow_up(self, message: Message) -> discord.Message:
        return await self.interaction.followup.send(
            view=message.view(self._links),
            files=message.files() or MISSING,
            ephemeral=message.send_as is SendAs.PRIVATE,
            allowed_mentions=message.allowed_mentions(),
            wait=True,
        )


def in_thread(interaction: discord.Interaction) -> bool:
    """Whether it comes from a thread. Its channel is always a partial one, and never a `discord.Thread`."""
    return interaction.channel is not None and interaction.channel.type in _THREADS


def caller_of(interaction: discord.Interaction) -> Caller:
    """What the games may know of an interaction."""
    if interaction.guild_id:
        server = interaction.guild_id
        only_user_install = interaction.is_user_integration() and not interaction.is_guild_integration()
        chat = ChatKind.SERVER_WITHOUT_BOT if only_user_install else ChatKind.SERVER
    elif interaction.context.private_channel:
        server, chat = interaction.channel_id or 0, ChatKind.GROUP_CHAT
    else:
        server, chat = DIRECT_MESSAGES, ChatKind.DIRECT_MESSAGES
    return Caller(
        server=server,
        chat=chat,
        user=interaction.user.id,
        name=interaction.user.display_name,
        interaction=interaction.id,
        at=interaction.created_at.timestamp(),
        # If Discord names no channel, the server's id stands in, so that no two servers share a table.
        channel=interaction.channel_id or server,
        manages_server=internals.manages_server(interaction.user),
        locale=interaction.locale.value,
        roles=internals.roles_of(interaction.user),
    )
