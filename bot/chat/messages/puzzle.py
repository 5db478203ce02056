"""The daily puzzle."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat.art.cards import Faces
from bot.chat.language.words import _, ngettext, speaking
from bot.chat.layout.buttons import ButtonId, Number
from bot.chat.layout.parts import (
    GOLD,
    Button,
    Message,
    SendAs,
    as_typed,
    heading,
    lines,
    side_by_side,
    small,
    when,
)
from bot.chat.messages.badges import badge_line
from bot.chat.messages.practice import StartPractice
from bot.chat.messages.questions import (
    Answer,
    move_row,
    next_row,
    position_cards,
    question_text,
    verdict,
    verdict_colour,
)
from bot.games.practice import position_from
from bot.games.puzzle import FIRST_DAY, PuzzleScene, Shared
from rules import CASINO, Move
from rules.puzzle import QUESTIONS


class AnswerPuzzle(ButtonId, tag="puzzle_answer"):
    day: Number
    question: Number  # From 0.
    move: Move


class NextInPuzzle(ButtonId, tag="puzzle_next"):
    day: Number


class PlayPuzzle(ButtonId, tag="play_puzzle"):
    """Does what /puzzle does."""


class SharePuzzle(ButtonId, tag="share"):
    day: Number


def puzzle_message(scene: PuzzleScene, faces: Faces, send_as: SendAs) -> Message:
    """A question, its verdict or, after the last, the day's result. Call it off the event loop."""
    position = position_from(CASINO, scene.question.cards)
    judged = scene.answers[scene.index] if scene.index < len(scene.answers) else None
    answer = Answer(judged, right=judged.is_best) if judged else None
    moves = move_row(position, answer, lambda move: AnswerPuzzle(scene.day, scene.index, move))
    marks = [given.is_best for given in scene.answers]
    if answer and scene.index == QUESTIONS - 1:
        share = Button(
            _("Share"),
            SharePuzzle(scene.day),
            ButtonStyle.primary,
            scene.ranked and not (scene.shared or scene.in_direct_messages),
        )
        # Translators: a button that starts /practice, and its heading. Use a noun.
        practice = Button(_("Practice"), StartPractice())
        text = lines(
            _result(scene.day, marks, scene.run),
            badge_line(scene.badge) if scene.badge else None,
            position_cards(position, faces),
            verdict(answer),
            None
            if scene.ranked
            else small(_("This try is not ranked, because you used `/forgetme` after opening this puzzle.")),
            _("Type `/puzzle` in a server to share your result there.")
            if scene.in_direct_messages and scene.ranked and not scene.shared
            else None,
            small(_("The next puzzle comes {when}.", when=when(scene.next_at))),
        )
        return Message([text, moves, [share, practice]], send_as, GOLD)
    progress = _(
        "Puzzle {number} · question {index} of {total}",
        number=puzzle_number(scene.day),
        index=scene.index + 1,
        total=QUESTIONS,
    )
    text = question_text(position, answer, faces, lines(progress, _marks(marks)))
    return Message([text, moves, next_row(NextInPuzzle(scene.day), answer)], send_as, verdict_colour(answer))


def shared_message(shared: Shared) -> Message:
    """A result for all to see, which gives away no card and no move."""
    with speaking(shared.locale):
        text = lines(
            _result(shared.day, shared.marks, shared.run),
            _("Played by **{name}**.", name=as_typed(shared.name)),
        )
        return Message([text, [play_puzzle_button()]], SendAs.NEW, GOLD)


def play_puzzle_button() -> Button:
    return Button(_("Play the puzzle"), PlayPuzzle(), ButtonStyle.success)


def run_label(days: int) -> str:
    return ngettext("🔥 {count} day in a row", "🔥 {count} days in a row", days)


def _result(day: int, marks: Sequence[bool], run: int) -> str:
    title = _("🧩 Blackjack puzzle {number}", number=puzzle_number(day))
    return lines(heading(side_by_side(title, f"{sum(marks)}/{QUESTIONS}")), _marks(marks), run_label(run))


def _marks(marks: Sequence[bool]) -> str:
    return "".join("✅" if right else "❌" for right in marks).ljust(QUESTIONS, "⬜")


def puzzle_number(day: int) -> str:
    """The number by which players know the day's puzzle."""
    return str(day - FIRST_DAY + 1)
