"""/practice."""

from discord import app_commands

from bot.chat.cogs.base import Cog, answered, on_press
from bot.chat.cogs.workers import ONE_HAND
from bot.chat.messages.layout import SendAs
from bot.chat.messages.practice import AnswerPractice, NextInPractice, StartPractice, practice_message
from bot.chat.messages.words import N_
from bot.chat.replies.request import Request
from bot.games import practice


class PracticeCog(Cog):
    @app_commands.command(description=N_("Practise finding the best move, without end or score"))
    @answered(privately=True)
    async def practice(self, request: Request) -> None:
        await self._ask(request, SendAs.PRIVATE)

    @on_press(StartPractice)
    async def start(self, request: Request, button: StartPractice) -> None:
        await self._ask(request, SendAs.PRIVATE)

    @on_press(NextInPractice)
    async def next_question(self, request: Request, button: NextInPractice) -> None:
        await self._ask(request, SendAs.EDIT)

    @on_press(AnswerPractice)
    async def answer(self, request: Request, button: AnswerPractice) -> None:
        session = await request.run(practice.prepare)
        question = await ONE_HAND.run(request, session.question, button.cards)
        judged = await request.run(practice.answer, session.rules, button.question, question, button.move)
        await request.reply(
            practice_message(button.question, judged.position, judged, self.faces, SendAs.EDIT)
        )

    async def _ask(self, request: Request, send_as: SendAs) -> None:
        session, number = await request.run(practice.prepare), request.caller.interaction
        position = await ONE_HAND.run(request, session.position, number)
        await request.reply(practice_message(number, position, None, self.faces, send_as))
