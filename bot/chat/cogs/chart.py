"""/chart."""

from discord import app_commands

from bot.chat.cogs.base import Cog, answered, choices
from bot.chat.cogs.workers import CHARTS
from bot.chat.messages.chart import chart_message
from bot.chat.messages.words import N_
from bot.chat.replies.request import Request
from bot.errors import Reason, Refusal
from bot.games.settings import settings_in_force
from bot.settings import rules_for


class ChartCog(Cog):
    @app_commands.command(description=N_("The best move for every hand, as a picture"))
    @app_commands.describe(game=N_("Which game; casino if left out"))
    # Translators: these name a game, in the list of commands.
    @app_commands.choices(game=choices(N_("casino"), N_("classic")))
    @answered(privately=True)
    async def chart(self, request: Request, game: str = "casino") -> None:
        rules = rules_for(await request.run(settings_in_force), casino=game == "casino")
        if request.interaction.guild_id and not request.interaction.app_permissions.attach_files:
            raise Refusal(Reason.CANNOT_ATTACH)
        await request.reply(await CHARTS.run(request, chart_message, rules))
