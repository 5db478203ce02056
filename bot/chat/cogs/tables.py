"""Tables: the command, the lobby's buttons, and the clock."""

import asyncio
from collections.abc import Mapping

from discord import Interaction, app_commands
from discord.ext import tasks

from bot.chat.buttons import Action, Press
from bot.chat.desk import ButtonWork, Desk, DeskCog
from bot.chat.replies import Reply
from bot.faults import log
from bot.games import Caller, tables
from bot.store import StoreFault
from rules import Move

# A longer gap between two ticks means that nobody could have played in it.
AWAY_SECONDS = 5


class Tables(DeskCog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._last_tick = 0.0
        self._offline_shards: set[int] = set()
        self._redraws: set[asyncio.Task[None]] = set()

    def buttons(self) -> Mapping[Move | Action, ButtonWork]:
        return {Action.JOIN: self.join, Action.LEAVE: self.leave, Action.DEAL: self.deal}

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

    async def join(self, interaction: Interaction, press: Press, caller: Caller) -> Reply:
        return self.desk.show(interaction, await self.run(tables.join, caller, press.number))

    async def leave(self, interaction: Interaction, press: Press, caller: Caller) -> Reply:
        return self.desk.show(interaction, await self.run(tables.leave, caller, press.number))

    async def deal(self, interaction: Interaction, press: Press, caller: Caller) -> Reply:
        return self.desk.show(interaction, await self.run(tables.deal, caller, press.number, press.detail))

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
        games = self.desk.games
        try:
            changed = await games.chore(tables.expire, self._last_tick + AWAY_SECONDS)
        except StoreFault:
            return
        except Exception:
            log.exception("The tables' deadlines could not be handled.")
            return
        self._last_tick = games.clock()
        for table, scene in changed:
            redraw = asyncio.create_task(self.desk.table_messages.redraw(table, scene))
            self._redraws.add(redraw)
            redraw.add_done_callback(self._redraws.discard)
