"""The buttons that confirm `/settings reset`, and the Cancel of every confirmation."""

from bot.chat.cogs.base import Cog, on_press
from bot.chat.messages.confirmations import Cancel, Confirm, cancelled
from bot.chat.messages.resets import ResetChips, ResetStreaks, reset_done, reset_interrupted
from bot.chat.replies.request import Request
from bot.games import confirmations, resets
from bot.store.queries.boards import Board


class ResetsCog(Cog):
    @on_press(ResetStreaks, ResetChips)
    async def reset(self, request: Request, button: Confirm) -> None:
        board = Board.CHIPS if isinstance(button, ResetChips) else Board.STREAKS
        state = await request.run(resets.begin, board, button.user or None, button.asked)
        server = request.caller.server
        while await self.services.games.run_without_caller(resets.step, server, server=server):
            if self.services.responder.closing:
                await request.reply(reset_interrupted())
                return
        await request.reply(reset_done(board, state))

    @on_press(Cancel)
    async def cancel(self, request: Request, button: Cancel) -> None:
        await request.reply(cancelled(await request.run(confirmations.was_confirmed, button.asked)))
