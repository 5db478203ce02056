"""Chips: the daily gift, the balance, and choosing a bet."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING, Any, cast

from discord import Interaction, app_commands

from bot.chat.buttons import RoundButton, TableButton
from bot.chat.cogs.base import Cog, answered
from bot.chat.messages import commands
from bot.chat.messages.amounts import bet_form, bet_suggestions, read_amount
from bot.chat.messages.chips import balance_message, daily_message
from bot.chat.messages.solo import solo_message
from bot.chat.messages.words import speaking
from bot.chat.request import DEFER_AFTER_SECONDS, Request, caller_of
from bot.errors import Reason, Refusal
from bot.games import chips, solo, tables
from bot.store import StoreFault

if TYPE_CHECKING:
    from bot.chat.client import BlackjackBot


class BettingCog(Cog):
    @app_commands.command(description=commands.DAILY)
    @answered(privately=True)
    async def daily(self, request: Request) -> None:
        await request.reply(daily_message(await request.run(chips.daily)))

    @app_commands.command(description=commands.BALANCE)
    @answered(privately=True)
    async def balance(self, request: Request) -> None:
        await request.reply(balance_message(await request.run(chips.statement)))

    async def change_bet(self, request: Request, button: RoundButton | TableButton) -> None:
        """The button opens a form, which comes back under the button's own id.

        A form cannot follow a deferral, so it opens without the database, and the submit checks everything.
        """
        if not request.is_submit:
            await request.open_form(bet_form(button))
            return
        (label,) = cast(Any, request.interaction.data)["components"]
        amount = read_amount(label["component"]["value"])
        if amount is None:
            raise Refusal(Reason.UNREADABLE_AMOUNT)
        if isinstance(button, TableButton):
            table = await request.run(tables.change_bet, button.table, button.follows, amount)
            await self.bot.table_updater.reply(request, table)
        else:
            hand = await request.run(solo.play_again, button.round, amount)
            await request.reply(solo_message(hand, self.bot.art.faces))


async def suggest_bets(
    interaction: Interaction["BlackjackBot"], typed: str
) -> list[app_commands.Choice[int]]:
    """Suggestions cannot be deferred, so a slow database means none."""
    caller = caller_of(interaction)
    with speaking(caller.locale), suppress(TimeoutError, StoreFault):
        async with asyncio.timeout(DEFER_AFTER_SECONDS):
            bets = await interaction.client.games.run(chips.suggest, caller, read_amount(str(typed)))
        return [app_commands.Choice(name=name, value=bet) for bet, name in bet_suggestions(bets).items()]
    return []
