"""/chart."""

from discord import app_commands

from bot.chat.cogs.base import Cog, answered, choices, in_help, on_press
from bot.chat.cogs.workers import CHARTS
from bot.chat.language.words import N_
from bot.chat.layout.labels import buttons_in
from bot.chat.layout.parts import SendAs
from bot.chat.messages.chart import Form, OpenChart, SwitchChart, chart_message
from bot.chat.messages.help import HelpGroup
from bot.chat.replies.request import Request
from bot.games import advice


class ChartCog(Cog):
    @in_help(HelpGroup.LEARN, place=3)
    @app_commands.command(description=N_("The best move for every hand, as a picture"))
    @app_commands.describe(game=N_("Which game; the one that you play if left out"))
    # Translators: these name a game, in the list of commands.
    @app_commands.choices(game=choices(N_("casino"), N_("classic")))
    @answered(privately=True)
    async def chart(self, request: Request, game: str | None = None) -> None:
        await self._show(request, game, "picture", SendAs.PRIVATE)

    @on_press(OpenChart)
    async def open(self, request: Request, button: OpenChart) -> None:
        await self._show(request, button.game, button.form, SendAs.PRIVATE)

    @on_press(SwitchChart)
    async def switch(self, request: Request, button: SwitchChart) -> None:
        await self._show(request, button.game, button.form, SendAs.EDIT)

    async def _show(self, request: Request, game: str | None, form: Form, send_as: SendAs) -> None:
        rules, locale = await request.run(advice.chart_rules, game == "casino" if game else None)
        with buttons_in(locale):
            shown = rules, form if request.may_attach_files else "text", send_as
            message = await CHARTS.run(request, chart_message, *shown)
        await request.reply(message)
