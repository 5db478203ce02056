"""The daily puzzle, the practice and the strategy chart."""

from typing import Literal

from discord import app_commands

from bot.chat.buttons import PracticeAnswer, PuzzleAnswer, PuzzleButton
from bot.chat.cogs.base import CHARTS, MANY_HANDS, ONE_HAND, Cog, answered
from bot.chat.messages import commands
from bot.chat.messages.chart import chart_message
from bot.chat.messages.layout import Place
from bot.chat.messages.questions import practice_message, puzzle_message, shared_message
from bot.chat.request import Request
from bot.errors import Reason, Refusal
from bot.games import admin, practice, puzzle
from bot.games.clock import day_of
from bot.settings import rules_for


class LearningCog(Cog):
    @app_commands.command(description=commands.PUZZLE)
    @answered(privately=True)
    async def puzzle(self, request: Request) -> None:
        scene = await request.run(puzzle.open_try, None)
        if scene is None:
            questions = await MANY_HANDS.run(puzzle.questions_for, day_of(request.caller.at))
            scene = await request.run(puzzle.open_try, questions)
        assert scene
        await request.reply(puzzle_message(scene, self.bot.art.faces, Place.PRIVATE))

    @app_commands.command(description=commands.PRACTICE)
    @answered(privately=True)
    async def practice(self, request: Request) -> None:
        await self.ask_practice(request, Place.PRIVATE)

    @app_commands.command(description=commands.CHART)
    @app_commands.describe(**commands.CHART_OPTIONS)
    @answered(privately=True)
    async def chart(self, request: Request, game: Literal["casino", "classic"] = "casino") -> None:
        rules = rules_for(await request.run(admin.settings_in_force), casino=game == "casino")
        if request.interaction.guild_id and not request.interaction.app_permissions.attach_files:
            raise Refusal(Reason.CANNOT_ATTACH)
        await request.reply(await CHARTS.run(chart_message, rules))

    async def answer_puzzle(self, request: Request, button: PuzzleAnswer) -> None:
        scene = await request.run(puzzle.answer, button.day, button.question, button.move)
        await request.reply(puzzle_message(scene, self.bot.art.faces, Place.CLICKED))

    async def next_in_puzzle(self, request: Request, button: PuzzleButton) -> None:
        scene = await request.run(puzzle.next_question, button.day)
        await request.reply(puzzle_message(scene, self.bot.art.faces, Place.CLICKED))

    async def share(self, request: Request, button: PuzzleButton) -> None:
        await request.reply(shared_message(await request.run(puzzle.share, button.day)))

    async def ask_practice(self, request: Request, place: Place) -> None:
        session, number = await request.run(practice.prepare), request.caller.interaction
        position = await ONE_HAND.run(session.position, number)
        await request.reply(practice_message(number, position, None, self.bot.art.faces, place))

    async def answer_practice(self, request: Request, button: PracticeAnswer) -> None:
        session = await request.run(practice.prepare)
        question = await ONE_HAND.run(session.question, button.cards)
        judged = await request.run(practice.answer, session.rules, button.question, question, button.move)
        await request.reply(
            practice_message(button.question, judged.position, judged, self.bot.art.faces, Place.CLICKED)
        )
