"""/verify."""

from discord import app_commands

from bot.chat.cogs.base import Cog, answered
from bot.chat.language.words import N_
from bot.chat.messages.verify import proof_message
from bot.chat.replies.request import Request
from bot.games import verify


class VerifyCog(Cog):
    @app_commands.command(description=N_("Check that a hand was fair"))
    @app_commands.describe(hand=N_("Its number; your last if left out"))
    @answered(privately=True)
    async def verify(self, request: Request, hand: app_commands.Range[int, 1] | None = None) -> None:
        await request.reply(proof_message(await request.run(verify.verify, hand), self.faces))
