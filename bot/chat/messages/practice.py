"""/practice."""

from typing import Literal

from discord import ButtonStyle

from bot.chat.art.cards import Faces
from bot.chat.language.words import _, ngettext
from bot.chat.layout.buttons import ButtonId, Number
from bot.chat.layout.moves import GAMES, Game, game_label, game_of
from bot.chat.layout.parts import Button, ButtonRow, Message, SendAs, lines, side_by_side, small
from bot.chat.messages.questions import Answer, move_row, next_row, question_text, verdict_colour
from bot.games.practice import cards_of
from rules import Move, Position
from rules.advice import Judgement
from rules.chart import Cell, Holding
from rules.practice import Progress, Topic


class StartPractice(ButtonId, tag="practice"):
    """It is under a finished puzzle, so it practises the puzzle's game, which is casino."""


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


class NextInPractice(ButtonId, tag="practice_next"):
    game: Game = "casino"  # Buttons that were posted before this field existed have none.


class SwitchPractice(NextInPractice, tag="practice_switch"):
    """Goes on in the other game."""


def question_message(
    number: int, position: Position, progress: Progress, is_first: bool, faces: Faces, send_as: SendAs
) -> Message:
    """`number` tells one question from the next. After the first, the small print says only what is new."""
    has_lessons = bool(progress.lessons_in(position.rules.is_casino))
    standing = _standing(position, progress, explain_lessons=is_first and has_lessons)
    text = question_text(position, None, faces, standing, terms_met=None if is_first else progress.terms_met)
    return Message([text, *_rows(number, position, None)], send_as)


def verdict_message(number: int, judged: Judgement, progress: Progress, faces: Faces) -> Message:
    """The answered question. Call it off the event loop."""
    position, answer = judged.position, Answer(judged, right=not judged.is_mistake)
    is_first_miss = judged.is_mistake and len(progress.lessons_in(position.rules.is_casino)) == 1
    text = question_text(
        position, answer, faces, _standing(position, progress, explain_lessons=is_first_miss)
    )
    return Message([text, *_rows(number, position, answer)], SendAs.EDIT, verdict_colour(answer))


def practice_button(topic: Topic) -> Button:
    """Starts the practice with this topic."""
    game: Game = "casino" if topic.casino else "classic"
    press = StartPracticeOn(game, *topic.cell, "long" if topic.long else "short")
    return Button(_("Practice"), press, ButtonStyle.primary)


def _standing(position: Position, progress: Progress, explain_lessons: bool) -> str:
    lessons = progress.lessons_in(position.rules.is_casino)
    return lines(
        side_by_side(_("Practice"), game_label(game_of(position.rules))),
        # Translators: answers in the practice.
        ngettext("{count} right in a row", "{count} right in a row", progress.run),
        # Translators: kinds of hand that the player got wrong, which the practice will ask again.
        ngettext("{count} missed hand to learn", "{count} missed hands to learn", len(lessons)),
        small(_("A hand is learnt after three right answers in a row.")) if explain_lessons else None,
    )


def _rows(number: int, position: Position, answer: Answer | None) -> list[ButtonRow]:
    """Both games keep their buttons, so that a double tap does not switch back."""
    shown, cards = game_of(position.rules), cards_of(position)
    button = AnswerPractice if position.rules.is_casino else AnswerClassicPractice
    games = [Button(game_label(game), SwitchPractice(game), enabled=game != shown) for game in GAMES]
    return [
        move_row(position, answer, lambda move: button(number, cards, move)),
        [*next_row(NextInPractice(shown), answer), *games],
    ]
