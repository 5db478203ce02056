"""/chart."""

from discord import app_commands

from bot.chat.cogs.base import Cog, answered, choices, on_press
from bot.chat.cogs.workers import CHARTS
from bot.chat.language.words import N_
from bot.chat.layout.parts import SendAs
from bot.chat.messages.chart import Form, OpenChart, SwitchChart, chart_message
from bot.chat.replies.request import Request
from bot.games.settings import settings_in_force
from bot.settings import rules_for


class ChartCog(Cog):
    @app_commands.command(description=N_("The best move for every hand, as a picture"))
    @app_commands.describe(game=N_("Which game; casino if left out"))
    # Translators: these name a game, in the list of commands.
    @app_commands.choices(game=choices(N_("casino"), N_("classic")))
    @answered(privately=True)
    async def chart(self, request: Request, game: str = "casino") -> None:
        await self._show(request, game, "picture", SendAs.PRIVATE)

    @on_press(OpenChart)
    async def open(self, request: Request, button: OpenChart) -> None:
        await self._show(request, button.game, button.form, SendAs.PRIVATE)

    @on_press(SwitchChart)
    async def switch(self, request: Request, button: SwitchChart) -> None:
        await self._show(request, button.game, button.form, SendAs.EDIT)

    async def _show(self, request: Request, game: str, form: Form, send_as: SendAs) -> None:
        rules = rules_for(await request.run(settings_in_force), casino=game == "casino")
        if request.interaction.guild_id and not request.interaction.app_permissions.attach_files:
            form = "text"
        await request.reply(await CHARTS.run(request, chart_message, rules, form, send_as))
