"""The screen that the puzzle and the practice share: a position, its moves, and then the verdict."""

from collections.abc import Callable, Sequence

from discord import ButtonStyle

from bot.chat.buttons import Action, ButtonId, PlainButton, PracticeAnswer, PuzzleAnswer, PuzzleButton
from bot.chat.messages import round_parts as parts
from bot.chat.messages.coaching import lesson
from bot.chat.messages.layout import (
    GOLD,
    GREEN,
    RED,
    Button,
    ButtonRow,
    Faces,
    Message,
    Place,
    as_typed,
    bold,
    facts,
    heading,
    lines,
    small,
    when,
)
from bot.chat.messages.moves import move_label
from bot.chat.messages.words import _, ngettext, speaking
from bot.games.clock import DAY
from bot.games.practice import cards_of, position_from
from bot.games.puzzle import FIRST_DAY, PuzzleScene, Shared
from rules import CASINO, Move, Position, advice
from rules.advice import Judgement
from rules.puzzle import QUESTIONS


def puzzle_message(scene: PuzzleScene, faces: Faces, place: Place) -> Message:
    """A question, its verdict or, after the last, the day's result."""
    position = position_from(CASINO, scene.question.cards)
    judged = scene.answers[scene.index] if scene.index < len(scene.answers) else None
    moves = _move_row(
        position, judged, lambda move: PuzzleAnswer(Action.PUZZLE_ANSWER, scene.day, scene.index, move)
    )
    marks = [answer.right for answer in scene.answers]
    if judged and scene.index == QUESTIONS - 1:
        share = Button(
            _("Share"),
            PuzzleButton(Action.SHARE, scene.day),
            ButtonStyle.primary,
            not (scene.shared or scene.alone),
        )
        # Translators: a button that starts /practice.
        practice = Button(_("Practice"), PlainButton(Action.PRACTICE))
        text = lines(
            _result(scene.day, marks, scene.run),
            _cards(position, faces),
            _verdict(judged),
            None
            if scene.ranked
            else small(_("This try is not ranked, because you used `/forgetme` in the day before it.")),
            _("Type `/puzzle` in a server to share your result there.")
            if scene.alone and not scene.shared
            else None,
            small(_("The next puzzle comes {when}.", when=when((scene.day + 1) * DAY))),
        )
        return Message([text, moves, [share, practice]], place, GOLD)
    progress = _(
        "Puzzle {number} · question {index} of {total}",
        number=_number(scene.day),
        index=scene.index + 1,
        total=QUESTIONS,
    )
    text = _question(position, judged, faces, lines(progress, _marks(marks)))
    return Message(
        [text, moves, _next_row(PuzzleButton(Action.PUZZLE_NEXT, scene.day), judged)], place, _colour(judged)
    )


def practice_message(
    number: int, position: Position, judged: Judgement | None, faces: Faces, place: Place
) -> Message:
    """`number` tells one question from the next."""
    cards = cards_of(position)
    moves = _move_row(
        position, judged, lambda move: PracticeAnswer(Action.PRACTICE_ANSWER, number, cards, move)
    )
    text = _question(position, judged, faces, _("Practice · nothing is scored"))
    return Message(
        [text, moves, _next_row(PlainButton(Action.PRACTICE_NEXT), judged)], place, _colour(judged)
    )


def shared_message(shared: Shared) -> Message:
    """A result for all to see, which gives away no card and no move."""
    with speaking(shared.locale):
        invitation = _("Played by **{name}**. Type `/puzzle` to try it yourself.", name=as_typed(shared.name))
        return Message([lines(_result(shared.day, shared.marks, shared.run), invitation)], Place.NEW, GOLD)


def run_label(days: int) -> str:
    return ngettext("🔥 {count} day in a row", "🔥 {count} days in a row", days)


def _question(position: Position, judged: Judgement | None, faces: Faces, progress: str) -> str:
    if judged:
        return lines(_verdict(judged), _cards(position, faces), progress)
    return lines(
        bold(_("What is the best move?")),
        small(parts.shoe_label(position.rules)),
        _cards(position, faces),
        progress,
    )


def _cards(position: Position, faces: Faces) -> str:
    return lines(
        parts.large_hand(facts(_("Dealer"), parts.total_label([position.up])), [position.up, None], faces),
        parts.large_hand(
            facts(_("Your hand"), parts.total_label(position.cards, playing=True)), position.cards, faces
        ),
    )


def _verdict(judged: Judgement) -> str:
    best = move_label(judged.odds.best)
    if not judged.right:
        return lines(_("❌ **Wrong.** The best move is **{move}**.", move=best), small(lesson(judged)))
    runner_up = Judgement(judged.position, advice.best_first(judged.odds)[1], judged.odds)
    return lines(_("✅ **Right!** The best move is **{move}**.", move=best), small(lesson(runner_up)))


def _result(day: int, marks: Sequence[bool], run: int) -> str:
    title = _("🧩 Blackjack puzzle {number}", number=_number(day))
    return lines(heading(facts(title, f"{sum(marks)}/{QUESTIONS}")), _marks(marks), run_label(run))


def _marks(marks: Sequence[bool]) -> str:
    return "".join("✅" if right else "❌" for right in marks).ljust(QUESTIONS, "⬜")


def _number(day: int) -> str:
    return str(day - FIRST_DAY + 1)


def _move_row(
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


def _next_row(button: ButtonId, judged: Judgement | None) -> ButtonRow:
    """Next stays while a question is open, so that a double tap on it answers nothing."""
    style = ButtonStyle.primary if judged else ButtonStyle.secondary
    return [Button(_("Next"), button, style, enabled=judged is not None)]


def _colour(judged: Judgement | None) -> int:
    return RED if judged and not judged.right else GREEN
