"""/practice."""

from bot.chat.art.cards import Faces
from bot.chat.messages.buttons import ButtonId, Number
from bot.chat.messages.layout import Message, SendAs
from bot.chat.messages.questions import (
    move_row,
    next_row,
    question_text,
    verdict_colour,
)
from bot.chat.messages.words import _
from bot.games.practice import cards_of
from rules import Move, Position
from rules.advice import Judgement


class StartPractice(ButtonId, tag="practice"): ...


class AnswerPractice(ButtonId, tag="practice_answer"):
    question: Number  # The interaction that asked for it.
    cards: str
    move: Move


class NextInPractice(ButtonId, tag="practice_next"): ...


def practice_message(
    number: int, position: Position, judged: Judgement | None, faces: Faces, send_as: SendAs
) -> Message:
    """`number` tells one question from the next."""
    cards = cards_of(position)
    moves = move_row(position, judged, lambda move: AnswerPractice(number, cards, move))
    text = question_text(position, judged, faces, _("Practice · nothing is scored"))
    return Message([text, moves, next_row(NextInPractice(), judged)], send_as, verdict_colour(judged))
