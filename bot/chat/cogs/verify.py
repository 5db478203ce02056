"""/verify."""

from typing import Any

from discord import Interaction, app_commands

from bot.chat.cogs.base import Cog, answered, in_help
from bot.chat.cogs.suggestions import suggested
from bot.chat.language.words import N_
from bot.chat.messages.help import HelpGroup
from bot.chat.messages.verify import hand_suggestions, proof_message
from bot.chat.replies.request import Request
from bot.games import Caller, Games, verify

_MOST_DIGITS = 15  # Discord refuses a suggestion that is over 2**53.


async def suggest_hands(interaction: Interaction[Any], typed: str) -> list[app_commands.Choice[int]]:
    """The caller's latest hands or, once they have typed a number, those up to it."""
    digits = str(typed).strip("# ")
    number = int(digits) if digits.isdecimal() and len(digits) <= _MOST_DIGITS else None

    async def find(games: Games, caller: Caller) -> dict[int, str]:
        return hand_suggestions(await games.run(verify.past_hands, caller, number), number)

    return await suggested(interaction, find)


class VerifyCog(Cog):
    @in_help(HelpGroup.PROOF, place=1)
    @app_commands.command(description=N_("Look up a hand, and check that it was fair"))
    @app_commands.describe(hand=N_("Its number; your last if left out"))
    @app_commands.autocomplete(hand=suggest_hands)
    @answered(privately=True)
    async def verify(self, request: Request, hand: app_commands.Range[int, 1] | None = None) -> None:
        await request.reply(proof_message(await request.run(verify.verify, hand), self.faces))
