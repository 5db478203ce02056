"""A match's one line on its table."""

from collections.abc import Sequence

from bot.chat.language.words import _
from bot.chat.layout.parts import side_by_side
from rules.match import POINTS_TO_WIN, winner


def score_line(names: Sequence[str], points: Sequence[int]) -> str | None:
    """How a match stands, once somebody has a point. Both arguments go by seat."""
    if len(points) < 2 or not any(points):
        return None
    if max(points) < POINTS_TO_WIN:
        # Translators: this and the next follow the score of a match, and say what wins it.
        goal = _("first to {points}", points=POINTS_TO_WIN)
    else:
        goal = _("next lead wins")
    return side_by_side(_score(names, points), goal)


def winner_line(names: Sequence[str], points: Sequence[int]) -> str:
    """Who has won a match, and its final score."""
    seat = winner(points)
    assert seat is not None
    return f"{_('🏆 {name} wins the match!', name=names[seat])} {_score(names, points)}"


def _score(names: Sequence[str], points: Sequence[int]) -> str:
    scores = [f"{name} {scored}" for name, scored in zip(names, points, strict=True)]
    # Translators: as in "Score: Ada 2 · Ben 1".
    return _("Score: {scores}", scores=side_by_side(*scores))
