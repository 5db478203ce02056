"""/practice."""

from typing import Literal

from discord import ButtonStyle

from bot.chat.art.cards import Faces
from bot.chat.language.words import _, ngettext
from bot.chat.layout.buttons import ButtonId, Number
from bot.chat.layout.moves import Game, game_label, game_of
from bot.chat.layout.parts import Button, Message, SendAs, lines, side_by_side, small
from bot.chat.messages.questions import Answer, move_row, next_row, question_text, verdict_colour
from bot.games.practice import cards_of
from rules import Move, Position
from rules.advice import Judgement
from rules.chart import Cell, Holding
from rules.practice import Progress, Topic


class StartPractice(ButtonId, tag="practice"): ...


class StartPracticeOn(ButtonId, tag="practice_on"):
    """Starts with one cell of the chart."""

    game: Game
    holding: Holding
    value: Number
    up: Number
    hand: Literal["short", "long"]

    @property
    def topic(self) -> Topic:
        return Topic(self.game == "casino", Cell(self.holding, self.value, self.up), self.hand == "long")


class AnswerPractice(ButtonId, tag="practice_answer"):
    question: Number  # The interaction that asked for it.
    cards: str
    move: Move


class AnswerClassicPractice(AnswerPractice, tag="practice_classic"): ...


class NextInPractice(ButtonId, tag="practice_next"): ...


def practice_message(
    number: int,
    position: Position,
    judged: Judgement | None,
    progress: Progress,
    faces: Faces,
    send_as: SendAs,
) -> Message:
    """`number` tells one question from the next. With a verdict, call it off the event loop."""
    answer = Answer(judged, right=not judged.is_mistake) if judged else None
    cards, button = cards_of(position), AnswerPractice if position.rules.is_casino else AnswerClassicPractice
    moves = move_row(position, answer, lambda move: button(number, cards, move))
    standing = lines(
        # Translators: answers in the practice.
        ngettext("{count} right in a row", "{count} right in a row", progress.run),
        # Translators: kinds of hand that the player got wrong, which the practice will ask again.
        ngettext("{count} missed hand to learn", "{count} missed hands to learn", len(progress.lessons)),
        small(_("A hand is learnt after three right answers in a row.")) if progress.lessons else None,
    )
    title = side_by_side(_("Practice"), game_label(game_of(position.rules)))
    text = question_text(position, answer, faces, lines(title, standing))
    return Message([text, moves, next_row(NextInPractice(), answer)], send_as, verdict_colour(answer))


def practice_button(position: Position) -> Button:
    """Starts the practice with a hand like this one."""
    topic = Topic.of(position)
    press = StartPracticeOn(game_of(position.rules), *topic.cell, "long" if topic.long else "short")
    return Button(_("Practice"), press, ButtonStyle.primary)
