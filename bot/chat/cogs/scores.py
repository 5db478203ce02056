"""Commands that look back at what has been played."""

from typing import Literal

from discord import User, app_commands

from bot.chat.buttons import BoardButton
from bot.chat.cogs.base import MANY_HANDS, Cog, answered
from bot.chat.messages import commands
from bot.chat.messages.boards import highscores_message
from bot.chat.messages.layout import Place
from bot.chat.messages.proof import proof_message
from bot.chat.messages.stats import stats_message
from bot.chat.request import Request
from bot.games import boards, history
from bot.store import Board


class ScoresCog(Cog):
    @app_commands.command(description=commands.HIGHSCORES)
    @app_commands.describe(**commands.HIGHSCORES_OPTIONS)
    @answered(privately=False)
    async def highscores(
        self, request: Request, board: Literal["streaks", "week", "puzzle", "chips"] = "streaks"
    ) -> None:
        await self._show_board(request, Board(board), Place.NEW)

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
        await request.reply(await MANY_HANDS.run(stats_message, stats))

    async def change_board(self, request: Request, button: BoardButton) -> None:
        """A board says "You" to whoever asked for it, so anyone else gets a copy of their own."""
        own_message = button.viewer == request.caller.user
        await self._show_board(request, button.board, Place.CLICKED if own_message else Place.PRIVATE)

    async def _show_board(self, request: Request, board: Board, place: Place) -> None:
        scores = await request.run(boards.highscores, board)
        await request.reply(highscores_message(scores, request.caller.user, place))
