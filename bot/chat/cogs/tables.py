"""/table, the buttons for seats, and the tasks that keep tables going."""

from discord import User, app_commands

from bot.chat.cogs.base import Cog, Services, answered, in_help, on_press
from bot.chat.cogs.bets import suggest_bets, typed_bet
from bot.chat.gateway.shards import holds
from bot.chat.language.words import N_
from bot.chat.live.table_clock import TableClock
from bot.chat.messages.help import HelpGroup
from bot.chat.messages.tables import ChangeTableBet, Deal, Join, Leave, change_bet_form
from bot.chat.replies.request import Request
from bot.games import tables
from bot.store.queries.tables import Table


class TablesCog(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._updater = services.table_updater
        self._clock = TableClock(services.client, services.games, services.responder, services.pause)
        services.games.on_table = self._note

    async def cog_load(self) -> None:
        self._clock.start()

    async def cog_unload(self) -> None:
        self._clock.stop()
        self._updater.stop()

    @in_help(HelpGroup.FRIENDS, place=1)
    @app_commands.command(description=N_("Play with up to five friends"))
    @app_commands.describe(
        bet=N_("Sit down for this bet, with casino rules; 0 is for fun"),
        invite=N_("A friend to ping, if this opens the table"),
    )
    @app_commands.autocomplete(bet=suggest_bets)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @answered(privately=False)
    async def table(self, request: Request, bet: int | None = None, invite: User | None = None) -> None:
        invited = invite.id if invite and not invite.bot and invite.id != request.caller.user else None
        await self._updater.show(request, await request.run(tables.open_table, bet, invited))

    @on_press(Join)
    async def join(self, request: Request, button: Join) -> None:
        await self._updater.show(
            request, await request.run(tables.join, button.table, button.shown_round, button.stake)
        )

    @on_press(Leave)
    async def leave(self, request: Request, button: Leave) -> None:
        await self._updater.show(request, await request.run(tables.leave, button.table, button.shown_round))

    @on_press(Deal)
    async def deal(self, request: Request, button: Deal) -> None:
        await self._updater.show(request, await request.run(tables.deal, button.table, button.shown_round))

    @on_press(ChangeTableBet)
    async def change_bet(self, request: Request, button: ChangeTableBet) -> None:
        if request.typed is None:
            await request.open_form(change_bet_form(button))
        else:
            scene = await request.run(
                tables.change_bet, button.table, button.shown_round, await typed_bet(request)
            )
            await self._updater.show(request, scene)

    @Cog.listener("on_shard_connect")
    @Cog.listener("on_shard_resumed")
    async def on_shard_up(self, shard: int) -> None:
        self._clock.shard_up(shard)

    @Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self._clock.shard_down(shard)

    def _note(self, table: Table, closed: bool) -> None:
        # /forgetme can change a table in another process's server.
        if holds(self.services.client, table.server):
            self._clock.note(table, closed)
        self._updater.note(table, closed)
