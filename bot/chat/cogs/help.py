"""/rules."""

from discord import app_commands

from bot.chat.cogs.base import Cog, answered
from bot.chat.messages.help import rules_message
from bot.chat.messages.words import N_
from bot.chat.replies.request import Request
from bot.games.context import ChatKind
from bot.games.settings import settings_in_force


class HelpCog(Cog):
    @app_commands.command(description=N_("How the game is played"))
    @answered(privately=True)
    async def rules(self, request: Request) -> None:
        settings = await request.run(settings_in_force)
        await request.reply(rules_message(settings, in_server=request.caller.chat is ChatKind.SERVER))
