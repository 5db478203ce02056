"""The screen that the puzzle and the practice share: a position, its moves, and then the verdict."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from discord import ButtonStyle

from bot.chat.art.cards import Faces
from bot.chat.language.words import _
from bot.chat.layout import round_parts as parts
from bot.chat.layout.buttons import ButtonId
from bot.chat.layout.moves import explain_moves, move_label
from bot.chat.layout.parts import GREEN, RED, Button, ButtonRow, bold, lines, side_by_side, small
from bot.chat.messages.advice import chart_note, lesson
from rules import Move, Position, advice
from rules.advice import Judgement
from rules.practice import SOFT, terms_of


class Answer(NamedTuple):
    """The puzzle counts only the best move as `right`, and the practice counts the chart's too."""

    judged: Judgement
    right: bool


def question_text(
    position: Position,
    answer: Answer | None,
    faces: Faces,
    progress: str,
    terms_met: Collection[str] | None = None,
) -> str:
    """The question or, once it has an `answer`, the verdict.

    Give `terms_met` for a player who has seen the rules of the shoe, and needs only other terms explained.
    """
    if answer:
        return lines(verdict(answer), position_cards(position, faces), progress)
    new_terms = terms_of(position).difference(terms_met or ())
    return lines(
        bold(_("What is the best move?")),
        small(parts.shoe_label(position.rules)) if terms_met is None else None,
        position_cards(position, faces),
        parts.soft_line() if SOFT in new_terms else None,
        *explain_moves(move for move in position.moves if move in new_terms),
        progress,
    )


def position_cards(position: Position, faces: Faces) -> str:
    return lines(
        parts.large_hand(
            side_by_side(_("Dealer"), parts.total_label([position.up])), [position.up, None], faces
        ),
        parts.large_hand(
            side_by_side(_("Your hand"), parts.total_label(position.cards, playing=True)),
            position.cards,
            faces,
        ),
    )


def verdict(answer: Answer) -> str:
    """Whether the answer was right, and what the best move gains. It asks the chart, which takes odds."""
    judged, note = answer.judged, chart_note(answer.judged)
    best = move_label(judged.odds.best)
    if judged.is_mistake:
        return lines(_("❌ **Wrong.** The best move is **{move}**.", move=best), small(lesson(judged)), note)
    if not answer.right:
        return lines(_("❌ **Close.** The puzzle asks for the very best move, **{move}**.", move=best), note)
    if not judged.is_best:
        return lines(_("✅ **Right!** **{move}** is a good move here.", move=move_label(judged.move)), note)
    runner_up = Judgement(judged.position, advice.best_first(judged.odds)[1], judged.odds)
    return lines(_("✅ **Right!** The best move is **{move}**.", move=best), note or small(lesson(runner_up)))


def move_row(position: Position, answer: Answer | None, button_for: Callable[[Move], ButtonId]) -> ButtonRow:
    """The moves stay once they are answered, so that a double tap lands on a disabled one."""
    if answer is None:
        return [Button(move_label(move), button_for(move), ButtonStyle.primary) for move in position.moves]
    styles = {
        answer.judged.odds.best: ButtonStyle.success,
        answer.judged.move: ButtonStyle.success if answer.right else ButtonStyle.danger,
    }
    return [
        Button(move_label(move), button_for(move), styles.get(move, ButtonStyle.secondary), enabled=False)
        for move in position.moves
    ]


def next_row(button: ButtonId, answer: Answer | None) -> ButtonRow:
    """Next stays while a question is open, so that a double tap on it answers nothing."""
    style = ButtonStyle.primary if answer else ButtonStyle.secondary
    return [Button(_("Next"), button, style, enabled=answer is not None)]


def verdict_colour(answer: Answer | None) -> int:
    return RED if answer and not answer.right else GREEN
