"""/practice."""

from discord import app_commands

from bot.chat.cogs.base import Cog, answered, in_help, on_press
from bot.chat.cogs.workers import MANY_HANDS, ONE_HAND
from bot.chat.language.words import N_
from bot.chat.layout.parts import SendAs
from bot.chat.messages.help import HelpGroup
from bot.chat.messages.practice import (
    AnswerClassicPractice,
    AnswerPractice,
    NextInPractice,
    StartPractice,
    StartPracticeOn,
    SwitchPractice,
    question_message,
    verdict_message,
)
from bot.chat.replies.request import Request
from bot.games import practice
from bot.games.practice import Practice
from rules.practice import Topic


class PracticeCog(Cog):
    @in_help(HelpGroup.LEARN, place=2)
    @app_commands.command(description=N_("Practise the best moves. Hands that you miss come back"))
    @answered(privately=True)
    async def practice(self, request: Request) -> None:
        await self._start(request)

    @on_press(StartPractice)
    async def start_after_puzzle(self, request: Request, button: StartPractice) -> None:
        await self._start(request, casino=True)

    @on_press(StartPracticeOn)
    async def start_on(self, request: Request, button: StartPracticeOn) -> None:
        await self._start(request, button.topic.casino, button.topic)

    @on_press(NextInPractice, SwitchPractice)
    async def next_question(self, request: Request, button: NextInPractice) -> None:
        session = await request.run(practice.prepare, button.game == "casino")
        await self._ask(request, session, SendAs.EDIT, is_first=isinstance(button, SwitchPractice))

    @on_press(AnswerPractice, AnswerClassicPractice)
    async def answer(self, request: Request, button: AnswerPractice) -> None:
        casino = not isinstance(button, AnswerClassicPractice)
        with ONE_HAND.queueing(request):
            session = await request.run(practice.prepare)
            judged, right = await ONE_HAND.run(request, session.judge, casino, button.cards, button.move)
            judged, progress = await request.run(practice.answer, button.question, judged, right)
            message = await ONE_HAND.run(
                request, verdict_message, button.question, judged, progress, self.faces
            )
        await request.reply(message)

    async def _start(self, request: Request, casino: bool | None = None, topic: Topic | None = None) -> None:
        with MANY_HANDS.queueing(request):
            unread = await request.run(practice.unread)
            mistakes = await MANY_HANDS.run(request, unread.mistakes)
        session = await request.run(practice.start, unread, mistakes, casino)
        await self._ask(request, session, SendAs.PRIVATE, is_first=True, topic=topic)

    async def _ask(
        self, request: Request, session: Practice, send_as: SendAs, is_first: bool, topic: Topic | None = None
    ) -> None:
        number = request.caller.interaction
        position = await ONE_HAND.run(request, session.position, number, topic)
        await request.reply(
            question_message(number, position, session.progress, is_first, self.faces, send_as)
        )
