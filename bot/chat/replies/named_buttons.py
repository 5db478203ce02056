"""Finds the language in which a refusal must name its buttons."""

from contextlib import suppress

from bot.chat.layout.buttons import tag_of
from bot.chat.messages.refusals import PHRASES
from bot.chat.replies.request import Request, TooLate
from bot.errors import Refusal
from bot.games import screens
from bot.games.screens import Screen
from bot.store import DatabaseUnavailable

# The commands and the buttons' tags that ask for a bet on anything but a solo hand.
_BETS_ON = {
    "table": Screen.TABLE,
    "join_for": Screen.TABLE,
    "table_bet": Screen.TABLE,
    "tournament_change_bet": Screen.TOURNAMENT_ENTRY,
}


async def locale_of_buttons(request: Request, refusal: Refusal) -> str:
    """The language of the message that has the refusal's button. If that is unknown, the player's own."""
    if screen := _screen_with_button(request, PHRASES[refusal.reason]):
        with suppress(TooLate, DatabaseUnavailable):
            return await request.run(screens.locale_of, screen)
    return request.caller.locale


def _screen_with_button(request: Request, phrase: str) -> Screen | None:
    if "{join}" in phrase:
        return Screen.TABLE
    if "{change_bet}" in phrase or "{review}" in phrase:
        command, custom_id = request.interaction.command, request.interaction.custom_id
        return _BETS_ON.get(command.name if command else tag_of(custom_id or ""), Screen.SOLO_HAND)
    return None
