"""The daily puzzle."""

from discord import app_commands

from bot.chat.cogs.base import Cog, answered, on_press
from bot.chat.cogs.workers import MANY_HANDS
from bot.chat.messages.layout import SendAs
from bot.chat.messages.puzzle import AnswerPuzzle, NextInPuzzle, SharePuzzle, puzzle_message, shared_message
from bot.chat.messages.words import N_
from bot.chat.replies.request import Request
from bot.games import puzzle
from bot.games.clock import day_of


class PuzzleCog(Cog):
    @app_commands.command(description=N_("Today's five positions: find the best move in each"))
    @answered(privately=True)
    async def puzzle(self, request: Request) -> None:
        scene = await request.run(puzzle.open_try, None)
        if scene is None:
            questions = await MANY_HANDS.run(puzzle.questions_for, day_of(request.caller.at))
            scene = await request.run(puzzle.open_try, questions)
        assert scene
        await request.reply(puzzle_message(scene, self.faces, SendAs.PRIVATE))

    @on_press(AnswerPuzzle)
    async def answer(self, request: Request, button: AnswerPuzzle) -> None:
        scene = await request.run(puzzle.answer, button.day, button.question, button.move)
        await request.reply(puzzle_message(scene, self.faces, SendAs.EDIT))

    @on_press(NextInPuzzle)
    async def next_question(self, request: Request, button: NextInPuzzle) -> None:
        scene = await request.run(puzzle.next_question, button.day)
        await request.reply(puzzle_message(scene, self.faces, SendAs.EDIT))

    @on_press(SharePuzzle)
    async def share(self, request: Request, button: SharePuzzle) -> None:
        await request.reply(shared_message(await request.run(puzzle.share, button.day)))
