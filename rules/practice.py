"""Positions to practise on, which lean towards the player's mistakes."""

from collections.abc import Sequence

from rules.advice import Holding
from rules.moves import Position
from rules.ruleset import Rules
from rules.situations import Dice, Situation, deal, worth_asking

# The share of positions that go back to a mistake.
_MISTAKE_SHARE = 1 / 3


def position(rules: Rules, seed: int, missed: Sequence[Position]) -> Position:
    """A position to ask, at times one like those `missed`. The same arguments give the same position."""
    dice = Dice(f"practice {seed}")
    candidates: Sequence[Situation] = worth_asking()
    if missed and dice.roll() < _MISTAKE_SHARE:
        mistake = Situation.of(dice.shuffled(missed)[0])
        # A mistake on an obvious hand, such as 19, may have nothing near it.
        candidates = [situation for situation in candidates if _is_near(situation, mistake)] or candidates
    return deal(rules, dice.pick(candidates), dice)


def _is_near(one: Situation, other: Situation) -> bool:
    """Whether they are in the same cell of a strategy chart, or in cells that touch."""
    return (
        abs(_ace_high(one.up) - _ace_high(other.up)) <= 1
        and one.holding is other.holding
        and abs(_row(one) - _row(other)) <= 1
    )


def _row(situation: Situation) -> int:
    return _ace_high(situation.values[0]) if situation.holding is Holding.PAIR else situation.total


def _ace_high(value: int) -> int:
    return 11 if value == 1 else value
