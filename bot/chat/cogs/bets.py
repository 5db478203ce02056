"""Choosing a bet, which solo hands and tables share."""

from typing import Any

from discord import Interaction, app_commands

from bot.chat.cogs.suggestions import suggested
from bot.chat.language.amounts import read_amount
from bot.chat.messages.bets import bet_suggestions
from bot.chat.replies.request import Request
from bot.errors import Reason, Refusal
from bot.games import Caller, Games, chips
from bot.games.settings import settings_in_force
from bot.settings import AUTO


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
    """Suggestions for a `bet` option."""

    async def find(games: Games, caller: Caller) -> dict[int, str]:
        return bet_suggestions(await games.run(chips.suggest, caller, read_amount(str(typed))))

    return await suggested(interaction, find)
