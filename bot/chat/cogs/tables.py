"""Tables: the command, the buttons for seats, and the tasks that keep tables going."""

from typing import TYPE_CHECKING

from discord import app_commands

from bot.chat.buttons import Action, TableButton
from bot.chat.cogs.base import Cog, answered
from bot.chat.cogs.betting import suggest_bets
from bot.chat.messages import commands
from bot.chat.request import Request
from bot.chat.table_clock import TableClock
from bot.games import tables
from bot.store import Table

if TYPE_CHECKING:
    from bot.chat.client import BlackjackBot


class TablesCog(Cog):
    def __init__(self, bot: "BlackjackBot") -> None:
        super().__init__(bot)
        self._clock = TableClock(bot)
        bot.games.on_table = self._note

    async def cog_load(self) -> None:
        self._clock.start()

    async def cog_unload(self) -> None:
        self._clock.stop()
        self.bot.table_updater.stop()

    @app_commands.command(description=commands.TABLE)
    @app_commands.describe(**commands.TABLE_OPTIONS)
    @app_commands.autocomplete(bet=suggest_bets)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @answered(privately=False)
    async def table(self, request: Request, bet: int | None = None) -> None:
        await self.bot.table_updater.reply(request, await request.run(tables.open_table, bet))

    async def press(self, request: Request, button: TableButton) -> None:
        """Join, Leave or Deal."""
        action = {Action.JOIN: tables.join, Action.LEAVE: tables.leave, Action.DEAL: tables.deal}[
            button.action
        ]
        await self.bot.table_updater.reply(request, await request.run(action, button.table, button.follows))

    @Cog.listener("on_shard_connect")
    @Cog.listener("on_shard_resumed")
    async def on_shard_up(self, shard: int) -> None:
        self._clock.shard_up(shard)

    @Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self._clock.shard_down(shard)

    def _note(self, table: Table, closed: bool) -> None:
        # /forgetme can change a table in another process's server.
        if self.bot.holds(table.server):
            self._clock.note(table, closed)
        self.bot.table_updater.note(table, closed)
