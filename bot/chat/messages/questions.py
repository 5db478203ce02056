"""The screen that the puzzle and the practice share: a position, its moves, and then the verdict."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.chat.art.cards import Faces
from bot.chat.messages import round_parts as parts
from bot.chat.messages.advice import lesson
from bot.chat.messages.buttons import ButtonId
from bot.chat.messages.layout import GREEN, RED, Button, ButtonRow, bold, facts, lines, small
from bot.chat.messages.moves import move_label
from bot.chat.messages.words import _
from rules import Move, Position, advice
from rules.advice import Judgement


def question_text(position: Position, judged: Judgement | None, faces: Faces, progress: str) -> str:
    """The question or, once it is `judged`, the verdict."""
    if judged:
        return lines(verdict(judged), position_cards(position, faces), progress)
    return lines(
        bold(_("What is the best move?")),
        small(parts.shoe_label(position.rules)),
        position_cards(position, faces),
        progress,
    )


def position_cards(position: Position, faces: Faces) -> str:
    return lines(
        parts.large_hand(facts(_("Dealer"), parts.total_label([position.up])), [position.up, None], faces),
        parts.large_hand(
            facts(_("Your hand"), parts.total_label(position.cards, playing=True)), position.cards, faces
        ),
    )


def verdict(judged: Judgement) -> str:
    """Whether the answer was right, and what the best move gains."""
    best = move_label(judged.odds.best)
    if not judged.right:
        return lines(_("❌ **Wrong.** The best move is **{move}**.", move=best), small(lesson(judged)))
    runner_up = Judgement(judged.position, advice.best_first(judged.odds)[1], judged.odds)
    return lines(_("✅ **Right!** The best move is **{move}**.", move=best), small(lesson(runner_up)))


def move_row(
    position: Position, judged: Judgement | None, button_for: Callable[[Move], ButtonId]
) -> ButtonRow:
    """The moves stay once they are answered, so that a double tap lands on a disabled one."""
    if judged is None:
        return [Button(move_label(move), button_for(move), ButtonStyle.primary) for move in position.moves]
    styles = {judged.move: ButtonStyle.danger, judged.odds.best: ButtonStyle.success}
    return [
        Button(move_label(move), button_for(move), styles.get(move, ButtonStyle.secondary), enabled=False)
        for move in position.moves
    ]


def next_row(button: ButtonId, judged: Judgement | None) -> ButtonRow:
    """Next stays while a question is open, so that a double tap on it answers nothing."""
    style = ButtonStyle.primary if judged else ButtonStyle.secondary
    return [Button(_("Next"), button, style, enabled=judged is not None)]


def verdict_colour(judged: Judgement | None) -> int:
    return RED if judged and not judged.right else GREEN
