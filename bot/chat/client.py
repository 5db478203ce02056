"""The Discord client: loads the cogs, and routes every button."""

import asyncio
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import buttons
from bot.chat.cogs.admin import Admin
from bot.chat.cogs.play import Play
from bot.chat.cogs.records import Records
from bot.chat.cogs.tables import Tables
from bot.chat.desk import Desk
from bot.chat.messages import notices
from bot.chat.replies import Reply, private
from bot.chat.sync import sync_if_changed
from bot.config import Config
from bot.faults import log
from bot.games import Caller, Games
from bot.store import Store

# For editing a table's message when a turn runs out. Answering a click needs none.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, read_message_history=True
)


class Tree(app_commands.CommandTree["BlackjackBot"]):
    async def on_error(
        self, interaction: discord.Interaction["BlackjackBot"], error: app_commands.AppCommandError, /
    ) -> None:
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            self.client.desk.responder.faults.report("Discord sent a command from another version.")
        else:
            log.error("A command failed.", exc_info=error)
        if not interaction.response.is_done():
            await self.client.tell(interaction, notices.UNEXPECTED)


class BlackjackBot(commands.AutoShardedBot):
    def __init__(self, store: Store, config: Config, **options: Any) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            # Interactions need no intent, and without one, memory does not grow with the servers' channels.
            intents=discord.Intents.none(),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            **options,
        )
        self.desk = Desk(self, Games(store, config.defaults(), lambda: discord.utils.utcnow().timestamp()))
        self._cogs = (
            Play(self.desk),
            Records(self.desk),
            Tables(self.desk),
            Admin(self.desk, config.keep_days),
        )
        self._buttons = {action: work for cog in self._cogs for action, work in cog.buttons().items()}
        self._card_art = config.card_art
        self._upload: asyncio.Task[None] | None = None

    @property
    def invite_link(self) -> str:
        assert self.application_id
        return discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)

    async def setup_hook(self) -> None:
        for cog in self._cogs:
            await self.add_cog(cog)
        if await sync_if_changed(self.tree):
            log.info("The slash commands are registered.")
        if self._card_art:
            self._upload = asyncio.create_task(self.desk.art.upload(self))

    async def close(self) -> None:
        if self._upload:
            self._upload.cancel()
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        # One router, and no View callbacks: those live in memory, and drop unknown ids without a word.
        if interaction.type is not discord.InteractionType.component:
            return
        press = buttons.read(interaction.custom_id or "")
        if press is None:
            self.desk.responder.faults.report("A button's id is malformed, or from another version.")
            await self.tell(interaction, notices.UNKNOWN_BUTTON)
        else:
            await self.desk.responder.answer(
                interaction, partial(self._buttons[press.action], interaction, press)
            )

    async def tell(self, interaction: discord.Interaction, text: str) -> None:
        async def work(_: Caller) -> Reply:
            return private(text)

        await self.desk.responder.answer(interaction, work, is_private=True)
