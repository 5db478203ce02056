"""A match between the players at a table: the first to 3 points, with a clear lead, wins."""

from collections.abc import Sequence

from rules.view import RoundView

POINTS_TO_WIN = 3


def scorers(view: RoundView) -> list[int]:
    """The seats that score a point in a finished round. Nobody scores alone, and bets do not matter."""
    if len(view.seats) < 2:
        return []
    return [number for number, seat in enumerate(view.seats) if seat.wins_less_losses > 0]


def winner(points: Sequence[int]) -> int | None:
    """The seat that wins the match, if a round ends with these points by seat."""
    most = max(points)
    has_won = len(points) > 1 and most >= POINTS_TO_WIN and points.count(most) == 1
    return points.index(most) if has_won else None
