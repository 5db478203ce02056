"""Tables: the command, the lobby's buttons, and the clock."""

import asyncio
from typing import TYPE_CHECKING

from discord import app_commands
from discord.ext import tasks

from bot.chat.background import logging_failure
from bot.chat.buttons import Action, TableButton
from bot.chat.cogs.base import Cog, answered
from bot.chat.messages import commands
from bot.chat.request import Request
from bot.games import clicks, tables

if TYPE_CHECKING:
    from bot.chat.client import BlackjackBot

# A longer gap between two ticks means that nobody could have played in it.
AWAY_SECONDS = 5
_LOBBY: dict[Action, clicks.LobbyAction] = {
    Action.JOIN: tables.join,
    Action.LEAVE: tables.leave,
    Action.DEAL: tables.deal,
}


class TablesCog(Cog):
    def __init__(self, bot: "BlackjackBot") -> None:
        super().__init__(bot)
        self._last_tick = 0.0
        self._offline_shards: set[int] = set()
        self._expiring: set[asyncio.Task[None]] = set()

    async def cog_load(self) -> None:
        self.tick.start()

    async def cog_unload(self) -> None:
        self.tick.cancel()

    @app_commands.command(description=commands.TABLE)
    @app_commands.describe(**commands.TABLE_OPTIONS)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @answered(privately=False)
    async def table(self, request: Request, bet: int | None = None) -> None:
        await self.bot.table_messages.show(request, await request.run(tables.open_table, bet))

    async def lobby(self, request: Request, button: TableButton) -> None:
        scene = await request.run(clicks.lobby, _LOBBY[button.action], button.table, button.follows)
        await self.bot.table_messages.show(request, scene)

    @Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self._offline_shards.add(shard)

    @Cog.listener("on_shard_connect")
    @Cog.listener("on_shard_resumed")
    async def on_shard_back(self, shard: int) -> None:
        self._offline_shards.discard(shard)

    @tasks.loop(seconds=1)
    async def tick(self) -> None:
        if self._offline_shards or not self.bot.is_ready():
            return
        with logging_failure(self.bot.responder.faults, "The tables' clock"):
            overdue = await self.bot.games.run_job(tables.overdue, self._last_tick + AWAY_SECONDS)
            self._last_tick = self.bot.games.clock.now()
            for number, away in overdue:
                # Each on its own, so that neither a fault nor a slow edit at one table holds up the others.
                task = asyncio.create_task(self._expire(number, away))
                self._expiring.add(task)
                task.add_done_callback(self._expiring.discard)

    async def _expire(self, number: int, away: bool) -> None:
        with logging_failure(self.bot.responder.faults, f"The deadline of table {number}"):
            if changed := await self.bot.games.run_job(tables.expire, number, away):
                await self.bot.table_messages.redraw(*changed)
