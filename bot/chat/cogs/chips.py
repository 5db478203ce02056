"""/daily and /balance."""

from discord import app_commands

from bot.chat.cogs.base import Cog, answered, in_help
from bot.chat.language.words import N_
from bot.chat.messages.chips import balance_message, daily_message
from bot.chat.messages.help import HelpGroup
from bot.chat.replies.request import Request
from bot.games import chips


class ChipsCog(Cog):
    @in_help(HelpGroup.CHIPS, place=1)
    @app_commands.command(description=N_("Collect today's free chips"))
    @answered(privately=True)
    async def daily(self, request: Request) -> None:
        await request.reply(daily_message(await request.run(chips.daily), request.caller.interaction))

    @in_help(HelpGroup.CHIPS, place=2)
    @app_commands.command(description=N_("Your chips, and their last changes"))
    @answered(privately=True)
    async def balance(self, request: Request) -> None:
        await request.reply(balance_message(await request.run(chips.statement)))
