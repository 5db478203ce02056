"""Tables: the command, the lobby's buttons, and the clock."""

import asyncio
from collections.abc import Mapping

from discord import Interaction, app_commands
from discord.ext import tasks

from bot.chat.buttons import Action, Press
from bot.chat.desk import ButtonWork, Desk, DeskCog
from bot.chat.replies import Reply
from bot.games import Caller, clicks, tables
from rules import Move

# A longer gap between two ticks means that nobody could have played in it.
AWAY_SECONDS = 5
_LOBBY: Mapping[Move | Action, clicks.LobbyAction] = {
    Action.JOIN: tables.join,
    Action.LEAVE: tables.leave,
    Action.DEAL: tables.deal,
}


class Tables(DeskCog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._last_tick = 0.0
        self._offline_shards: set[int] = set()
        self._expiring: set[asyncio.Task[None]] = set()

    def buttons(self) -> Mapping[Move | Action, ButtonWork]:
        return dict.fromkeys(_LOBBY, self.lobby)

    async def cog_load(self) -> None:
        self.tick.start()

    async def cog_unload(self) -> None:
        self.tick.cancel()

    @app_commands.command(description="Play with up to five friends")
    @app_commands.describe(bet="Each seat's bet, with casino rules")
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    async def table(self, interaction: Interaction, bet: int | None = None) -> None:
        async def work(caller: Caller) -> Reply:
            return self.desk.show(interaction, await self.run(tables.open_table, caller, bet))

        await self.answer(interaction, work)

    async def lobby(self, interaction: Interaction, press: Press, caller: Caller) -> Reply:
        scene = await self.run(clicks.lobby, caller, _LOBBY[press.action], press.number, press.detail)
        return self.desk.show(interaction, scene)

    @DeskCog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self._offline_shards.add(shard)

    @DeskCog.listener("on_shard_connect")
    @DeskCog.listener("on_shard_resumed")
    async def on_shard_back(self, shard: int) -> None:
        self._offline_shards.discard(shard)

    @tasks.loop(seconds=1)
    async def tick(self) -> None:
        if self._offline_shards or not self.desk.client.is_ready():
            return
        with self.desk.in_background("The tables' clock"):
            overdue = await self.desk.games.chore(tables.overdue, self._last_tick + AWAY_SECONDS)
            self._last_tick = self.desk.games.clock()
            for number, away in overdue:
                # Each on its own, so that neither a fault nor a slow edit at one table holds up the others.
                task = asyncio.create_task(self._expire(number, away))
                self._expiring.add(task)
                task.add_done_callback(self._expiring.discard)

    async def _expire(self, number: int, away: bool) -> None:
        with self.desk.in_background(f"The deadline of table {number}"):
            if changed := await self.desk.games.chore(tables.expire, number, away):
                await self.desk.table_messages.redraw(*changed)
