"""Simulated players. A style is a function that chooses a move in a position."""

from rules import Move
from rules.chart import chart_move
from rules.hand import total


def by_the_chart(position):
    return chart_move(position)


def as_the_dealer(position):
    return _hit_below(17, position)


def always_hit(position):
    return _hit_below(21, position)


def never_bust(position):
    return _hit_below(12, position)


def _hit_below(least, position):
    if Move.NO_INSURANCE in position.moves:
        return Move.NO_INSURANCE
    return Move.HIT if total(position.cards) < least else Move.STAND
