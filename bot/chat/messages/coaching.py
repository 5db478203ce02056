"""Hints and reviews. These compute odds, so they run off the event loop."""

from bot import advice
from bot.chat.messages.layout import MAX_TEXT, lines
from bot.games.history import PlayedRound
from rules import Position
from rules.view import SeatView


def hint_text(position: Position) -> str:
    best, *details = advice.hint(position)
    return lines(
        f"### {best}",
        *map(_bold_move, details),
        "-# Exact odds, with best play afterwards. No peeking at the deck.",
    )


def review_text(played: PlayedRound) -> str:
    assert played.saved.result
    judged = advice.judge(played.decisions())
    mistakes = sum(not judgement.right for judgement in judged)
    verdict = _verdict(played.saved.result.seats[played.seat], len(judged), mistakes)
    text = f"### Hand {played.saved.id}\n{verdict}"
    for judgement in judged:
        step = f"{advice.situation(judgement.position).capitalize()}: **{judgement.move.label}**"
        if judgement.right:
            line = f"\n✅ {step} was the best move."
        else:
            line = f"\n❌ {step}, but **{judgement.odds.best.label}** was best. {advice.lesson(judgement)}"
        if len(text + line) > MAX_TEXT - len("\n…"):
            return f"{text}\n…"
        text += line
    return text


def _bold_move(line: str) -> str:
    move, colon, chances = line.partition(": ")
    return f"**{move}** {chances}" if colon else line


def _verdict(seat: SeatView, decisions: int, mistakes: int) -> str:
    if not decisions:
        return "**All luck.** The deal decided this hand, and you had no choice to make."
    if not mistakes:
        return (
            "**Bad luck.** You played it perfectly."
            if seat.sign < 0
            else "**Well played.** Every move was best."
        )
    if seat.sign > 0:
        return "**Good luck.** You won, but there was a better way to play it."
    return "**Not just luck.** There was a better way to play it, though no move wins every time."
