"""The daily puzzle."""

from discord import app_commands

from bot.chat.cogs.base import Cog, answered, in_help, on_press
from bot.chat.cogs.workers import ONE_HAND
from bot.chat.language.words import N_
from bot.chat.layout.parts import SendAs
from bot.chat.messages.help import HelpGroup
from bot.chat.messages.puzzle import (
    AnswerPuzzle,
    NextInPuzzle,
    PlayPuzzle,
    SharePuzzle,
    puzzle_message,
    shared_message,
)
from bot.chat.replies.request import Request
from bot.games import puzzle
from bot.games.puzzle import PuzzleScene
from rules.puzzle import QUESTIONS


class PuzzleCog(Cog):
    @in_help(HelpGroup.LEARN, place=1)
    @app_commands.command(description=N_("Today's five positions: find the best move in each"))
    @answered(privately=True)
    async def puzzle(self, request: Request) -> None:
        await self._open(request)

    @on_press(PlayPuzzle)
    async def play(self, request: Request, button: PlayPuzzle) -> None:
        await self._open(request)

    @on_press(AnswerPuzzle)
    async def answer(self, request: Request, button: AnswerPuzzle) -> None:
        with ONE_HAND.queueing(request):
            # The last answer changes the player's row, for badges, in each server where the try counts.
            is_last = button.question == QUESTIONS - 1
            everywhere = is_last and await request.run(puzzle.counts_elsewhere, button.day)
            scene = await request.run(
                puzzle.answer, button.day, button.question, button.move, everywhere=everywhere
            )
            await self._show(request, scene, SendAs.EDIT)

    @on_press(NextInPuzzle)
    async def next_question(self, request: Request, button: NextInPuzzle) -> None:
        scene = await request.run(puzzle.next_question, button.day)
        await self._show(request, scene, SendAs.EDIT)

    @on_press(SharePuzzle)
    async def share(self, request: Request, button: SharePuzzle) -> None:
        with ONE_HAND.queueing(request):
            scene, shared = await request.run(puzzle.share, button.day)
            await self._show(request, scene, SendAs.EDIT)
        await request.follow_up(shared_message(shared))

    async def _open(self, request: Request) -> None:
        while isinstance(found := await request.run(puzzle.open_try), int):
            # The first to ask on a new day has its questions worked out.
            questions = await ONE_HAND.run(request, puzzle.questions_for, found)
            await request.run(puzzle.store_questions, found, questions)
        await self._show(request, found, SendAs.PRIVATE)

    async def _show(self, request: Request, scene: PuzzleScene, send_as: SendAs) -> None:
        await request.reply(await ONE_HAND.run(request, puzzle_message, scene, self.faces, send_as))
