"""/stats, and its Luck button."""

from discord import User, app_commands

from bot.chat.cogs.base import Cog, answered, in_help, on_press
from bot.chat.cogs.workers import MANY_HANDS
from bot.chat.language.words import N_
from bot.chat.messages.help import HelpGroup
from bot.chat.messages.luck import ShowLuck, luck_message
from bot.chat.messages.stats import stats_message
from bot.chat.replies.request import Request
from bot.games import luck, stats


class StatsCog(Cog):
    @in_help(HelpGroup.RECORD, place=2)
    @app_commands.command(description=N_("Wins, streaks, luck and skill"))
    @app_commands.describe(player=N_("Whose stats; yours if left out"))
    @answered(privately=False)
    async def stats(self, request: Request, player: User | None = None) -> None:
        who = player or request.interaction.user
        with MANY_HANDS.queueing(request):
            found = await request.run(stats.stats, who.id, who.display_name)
            message = await MANY_HANDS.run(request, stats_message, found)
        await request.reply(message)

    @on_press(ShowLuck)
    async def show_luck(self, request: Request, button: ShowLuck) -> None:
        with MANY_HANDS.queueing(request):
            found = await request.run(luck.luck, button.user)
            message = await MANY_HANDS.run(request, luck_message, found, request.may_attach_files)
        await request.reply(message)
