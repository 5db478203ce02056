"""Commands that look back at what has been played."""

from typing import Literal

from discord import User, app_commands

from bot.chat.cogs.base import Cog, answered, with_odds
from bot.chat.messages import commands
from bot.chat.messages.boards import highscores_message
from bot.chat.messages.proof import proof_message
from bot.chat.messages.stats import stats_message
from bot.chat.request import Request
from bot.games import boards, history
from bot.store import Board


class ScoresCog(Cog):
    @app_commands.command(description=commands.HIGHSCORES)
    @app_commands.describe(**commands.HIGHSCORES_OPTIONS)
    @answered(privately=False)
    async def highscores(self, request: Request, board: Literal["streaks", "chips"] = "streaks") -> None:
        await request.reply(highscores_message(await request.run(boards.highscores, Board(board))))

    @app_commands.command(description=commands.VERIFY)
    @app_commands.describe(**commands.VERIFY_OPTIONS)
    @answered(privately=True)
    async def verify(self, request: Request, hand: app_commands.Range[int, 1] | None = None) -> None:
        await request.reply(proof_message(await request.run(history.verify, hand), self.bot.art.faces))

    @app_commands.command(description=commands.STATS)
    @app_commands.describe(**commands.STATS_OPTIONS)
    @answered(privately=False)
    async def stats(self, request: Request, player: User | None = None) -> None:
        who = player or request.interaction.user
        stats = await request.run(history.stats, who.id, who.display_name)
        await request.reply(await with_odds(stats_message, stats))
