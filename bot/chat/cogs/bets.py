"""Choosing a bet, which solo hands and tables share."""

import asyncio
from contextlib import suppress
from typing import Any

from discord import Interaction, app_commands

from bot.chat.language.amounts import read_amount
from bot.chat.language.words import speaking
from bot.chat.messages.bets import bet_suggestions
from bot.chat.replies.request import DEFER_AFTER_SECONDS, Request, caller_of
from bot.errors import Reason, Refusal
from bot.games import chips
from bot.games.settings import settings_in_force
from bot.settings import AUTO
from bot.store import DatabaseUnavailable


async def typed_bet(request: Request) -> chips.Amount:
    """Reads what was typed into Change bet, in the player's language or the server's, or refuses it."""
    typed = request.typed or ""
    if (amount := read_amount(typed)) is None:
        language = (await request.run(settings_in_force)).language
        amount = None if language == AUTO else read_amount(typed, language)
    if amount is None:
        raise Refusal(Reason.UNREADABLE_AMOUNT)
    return amount


async def suggest_bets(interaction: Interaction[Any], typed: str) -> list[app_commands.Choice[int]]:
    """Suggestions for a `bet` option. They cannot be deferred, so a slow database means none."""
    caller = caller_of(interaction)
    with speaking(caller.locale), suppress(TimeoutError, DatabaseUnavailable):
        async with asyncio.timeout(DEFER_AFTER_SECONDS):
            bets = await interaction.client.games.run(chips.suggest, caller, read_amount(str(typed)))
        return [app_commands.Choice(name=name, value=bet) for bet, name in bet_suggestions(bets).items()]
    return []
