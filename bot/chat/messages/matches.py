"""A match's one line on its table."""

from collections.abc import Sequence

from bot.chat.language.words import _
from bot.chat.layout.parts import side_by_side
from rules.match import POINTS_TO_WIN, winner


def score_line(names: Sequence[str], points: Sequence[int]) -> str | None:
    """How a match stands, once somebody has a point. Both arguments go by seat."""
    if len(points) < 2 or not any(points):
        return None
    most = max(points)
    if most >= POINTS_TO_WIN and points.count(most) > 1:
        # Translators: this and the next follow the score of a match, and say what wins it.
        goal = _("next lead wins")
    else:
        # A lone leader with enough points has lost a rival who was level, and must score once more.
        goal = _("first to {points}", points=max(POINTS_TO_WIN, most + 1))
    scores = [f"{name} {scored}" for name, scored in zip(names, points, strict=True)]
    # Translators: as in "Score: Ada 2 · Ben 1".
    return side_by_side(_("Score: {scores}", scores=side_by_side(*scores)), goal)


def winner_line(names: Sequence[str], points: Sequence[int]) -> str:
    """Who has won a match, and its final score. It is short enough for one line of a phone."""
    seat = winner(points)
    assert seat is not None
    score = "\N{EN DASH}".join(map(str, sorted(points, reverse=True)))
    # Translators: {score} is each player's points, highest first, with dashes between.
    return _("🏆 {name} wins the match, **{score}**!", name=names[seat], score=score)
