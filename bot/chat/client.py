"""The Discord client: it starts the cogs, and hands them the interactions."""

import asyncio
from typing import Any
from weakref import WeakSet

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import internals
from bot.chat.art.cards import CardArt
from bot.chat.cogs.base import Services
from bot.chat.cogs.router import ButtonRouter, all_cogs
from bot.chat.gateway.registration import register
from bot.chat.gateway.translator import CommandTranslator
from bot.chat.live.poster import Poster
from bot.chat.live.updater import TableUpdater, TournamentUpdater
from bot.chat.messages import notices
from bot.chat.replies.responder import Responder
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
        # Late in a stop the commands are unloaded, and each would look like one from another version.
        return self.client.responder.answering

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
    """The client. The commands and buttons are all in the cogs that it loads."""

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
        self.poster = Poster(self, self.games, self.responder, self.pause)
        self.buttons = ButtonRouter(self.responder.faults)
        self._registration: asyncio.Task[None] | None = None
        self.answering: WeakSet[asyncio.Task[Any]] = WeakSet()
        self._stop_catching = internals.catch_failed_suggestions(self.responder.suggestions_failed)
        internals.receive_safely(self, self.responder.faults.report)

    @property
    def invite_link(self) -> str:
        """The link that adds the bot to a server."""
        assert self.application_id
        return discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)

    async def application_info(self) -> discord.AppInfo:
        return await internals.application_info(self)

    async def setup_hook(self) -> None:
        games, responder = self.games, self.responder
        services = Services(
            client=self,
            config=self.config,
            games=games,
            responder=responder,
            art=self.art,
            table_updater=TableUpdater(self, games, responder, self.art, self.pause),
            tournament_updater=TournamentUpdater(self, games, responder, self.art, self.pause),
            poster=self.poster,
            pause=self.pause,
        )
        for kind in all_cogs():
            cog = kind(services)
            await self.add_cog(cog)
            self.buttons.add(cog)
        await self.tree.set_translator(CommandTranslator())
        art = self.art if self.config.card_art else None
        self._registration = asyncio.create_task(register(self, games.store, art, responder, self.pause))

    async def close(self) -> None:
        if self._registration:
            self._registration.cancel()
        try:
            await super().close()
        finally:
            self.responder.calls.with_bot_token.abandon()
            self._stop_catching()

    def note_answering(self) -> None:
        """Adds the current task to `answering`, so that a stop can cancel it."""
        if task := asyncio.current_task():
            self.answering.add(task)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            self.note_answering()
            await self.responder.answer(interaction, False, self.buttons.route)

    async def pause(self, seconds: float) -> None:
        """How background loops wait. `tasks.loop` would go by the wall clock, which may step."""
        await asyncio.sleep(seconds)
