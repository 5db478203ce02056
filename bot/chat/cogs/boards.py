"""/highscores."""

from discord import app_commands

from bot.chat.cogs.base import Cog, answered, choices, in_help, on_press
from bot.chat.language.words import N_
from bot.chat.layout.parts import SendAs
from bot.chat.messages.boards import ShowBoard, highscores_message
from bot.chat.messages.help import HelpGroup
from bot.chat.replies.request import Request
from bot.games import boards
from bot.store.queries.boards import Board


class BoardsCog(Cog):
    @in_help(HelpGroup.RECORD, place=1)
    @app_commands.command(description=N_("This server's top five"))
    @app_commands.describe(board=N_("Which board; streaks if left out"))
    # Translators: these name a board, in the list of commands.
    @app_commands.choices(board=choices(N_("streaks"), N_("week"), N_("puzzle"), N_("chips"), N_("winners")))
    @answered(privately=False)
    async def highscores(self, request: Request, board: str = "streaks") -> None:
        await self._show(request, Board(board), SendAs.NEW)

    @on_press(ShowBoard)
    async def change_board(self, request: Request, button: ShowBoard) -> None:
        """A board says "You" to whoever asked for it, so anyone else gets a copy of their own."""
        own_message = button.viewer == request.caller.user
        await self._show(request, button.board, SendAs.EDIT if own_message else SendAs.PRIVATE)

    async def _show(self, request: Request, board: Board, send_as: SendAs) -> None:
        scores = await request.run(boards.highscores, board)
        await request.reply(highscores_message(scores, request.caller.user, send_as))
