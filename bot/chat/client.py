"""The Discord client: loads the cogs, and routes every button."""

import asyncio
from typing import Any
from weakref import WeakSet

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import buttons
from bot.chat.art import CardArt
from bot.chat.buttons import (
    Action,
    BoardButton,
    ConfirmButton,
    MoveButton,
    PlainButton,
    PracticeAnswer,
    PuzzleAnswer,
    PuzzleButton,
    RoundButton,
    TableButton,
)
from bot.chat.cogs.admin import AdminCog
from bot.chat.cogs.betting import BettingCog
from bot.chat.cogs.contests import ContestsCog
from bot.chat.cogs.learning import LearningCog
from bot.chat.cogs.play import PlayCog
from bot.chat.cogs.scores import ScoresCog
from bot.chat.cogs.tables import TablesCog
from bot.chat.cogs.upkeep import UpkeepCog
from bot.chat.messages import notices
from bot.chat.messages.layout import Place
from bot.chat.registration import register
from bot.chat.request import Request
from bot.chat.responder import Responder
from bot.chat.table_updater import TableUpdater
from bot.chat.translator import CommandTranslator
from bot.config import Config
from bot.faults import log
from bot.games import Clock, Games
from bot.store import Store

# For announcements, /chart, and editing a table when its time runs out. Answering a click needs none.
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    read_message_history=True,
    attach_files=True,
)


class Tree(app_commands.CommandTree["BlackjackBot"]):
    """Answers a command that fails before it reaches a cog."""

    async def interaction_check(self, interaction: discord.Interaction["BlackjackBot"], /) -> bool:
        self.client.note_answering()
        return True

    async def on_error(
        self, interaction: discord.Interaction["BlackjackBot"], error: app_commands.AppCommandError, /
    ) -> None:
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            self.client.responder.faults.report("Discord sent a command from another version.")
        else:
            log.error("A command failed.", exc_info=error)
        if not interaction.response.is_done():
            await self.client.responder.answer(
                interaction, True, lambda request: request.reply(notices.unexpected())
            )


class BlackjackBot(commands.AutoShardedBot):
    """The client, with what cogs share: the games, the responder, the card art and the tables' updater."""

    def __init__(self, store: Store, config: Config, **options: Any) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            # Interactions need no intent, and without one, memory does not grow with the servers' channels.
            intents=discord.Intents.none(),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            **options,
        )
        self.config = config
        self.games = Games(store, config.defaults(), Clock(lambda: discord.utils.utcnow().timestamp()))
        self.responder = Responder(self.games, lambda: self.invite_link)
        self.art = CardArt()
        self.table_updater = TableUpdater(self, self.games, self.responder, self.art)
        self._play = PlayCog(self)
        self._betting = BettingCog(self)
        self._scores = ScoresCog(self)
        self._tables = TablesCog(self)
        self._learning = LearningCog(self)
        self._admin = AdminCog(self)
        self._registration: asyncio.Task[None] | None = None
        self.answering: WeakSet[asyncio.Task[Any]] = WeakSet()

    @property
    def invite_link(self) -> str:
        assert self.application_id
        return discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)

    async def setup_hook(self) -> None:
        for cog in (
            self._play,
            self._betting,
            self._scores,
            self._tables,
            self._learning,
            self._admin,
            ContestsCog(self),
            UpkeepCog(self),
        ):
            await self.add_cog(cog)
        await self.tree.set_translator(CommandTranslator())
        art = self.art if self.config.card_art else None
        self._registration = asyncio.create_task(register(self, self.games.store, art))

    async def close(self) -> None:
        if self._registration:
            self._registration.cancel()
        await super().close()

    def note_answering(self) -> None:
        """Adds the current task to `answering`, so that a stop can cancel it."""
        if task := asyncio.current_task():
            self.answering.add(task)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        # Buttons and forms have no callbacks: those live in memory, so a restart would lose them.
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            self.note_answering()
            await self.responder.answer(interaction, False, self._route)

    async def _route(self, request: Request) -> None:
        """Sends a click to the cog that it is for."""
        match button := buttons.read(request.interaction.custom_id or ""):
            case MoveButton():
                await self._play.move(request, button)
            case RoundButton(Action.PLAY_AGAIN):
                await self._play.play_again(request, button)
            case RoundButton(Action.HINT):
                await self._play.hint(request, button)
            case RoundButton(Action.REVIEW):
                await self._play.review(request, button)
            case PlainButton(Action.NEW_HAND):
                await self._play.new_hand(request)
            case BoardButton():
                await self._scores.change_board(request, button)
            case PuzzleAnswer():
                await self._learning.answer_puzzle(request, button)
            case PuzzleButton(Action.PUZZLE_NEXT):
                await self._learning.next_in_puzzle(request, button)
            case PuzzleButton(Action.SHARE):
                await self._learning.share(request, button)
            case PlainButton(Action.PRACTICE):
                await self._learning.ask_practice(request, Place.PRIVATE)
            case PlainButton(Action.PRACTICE_NEXT):
                await self._learning.ask_practice(request, Place.CLICKED)
            case PracticeAnswer():
                await self._learning.answer_practice(request, button)
            case RoundButton(Action.CHANGE_BET) | TableButton(Action.TABLE_BET):
                await self._betting.change_bet(request, button)
            case TableButton():
                await self._tables.press(request, button)
            case ConfirmButton(Action.RESET_STREAKS | Action.RESET_CHIPS):
                await self._admin.reset(request, button)
            case ConfirmButton(Action.FORGET_ME):
                await self._admin.forget(request, button)
            case ConfirmButton(Action.CANCEL):
                await self._admin.cancel(request)
            case _:
                self.responder.faults.report("A button's id is malformed, or from another version.")
                await request.reply(notices.unknown_button())

    async def pause(self, seconds: float) -> None:
        """How background loops wait. `tasks.loop` would go by the wall clock, which may step."""
        await asyncio.sleep(seconds)

    def shard_of(self, server: int) -> int:
        return (server >> 22) % (self.shard_count or 1)

    def holds(self, server: int) -> bool:
        """Whether this process gets the server's interactions."""
        return self.shard_ids is None or self.shard_of(server) in self.shard_ids
