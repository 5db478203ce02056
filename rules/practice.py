"""Positions to practise on, which lean towards the player's mistakes."""

from collections.abc import Sequence

from rules.moves import Position
from rules.ruleset import Rules
from rules.situations import Dice, Kind, Situation, deal, worth_asking

# The share of positions that go back to a mistake.
_REVISION = 1 / 3


def position(rules: Rules, seed: int, missed: Sequence[Position]) -> Position:
    """A position that is not dull. The same arguments give the same one, and no odds are computed."""
    dice = Dice(f"practice {seed}")
    candidates: Sequence[Situation] = worth_asking()
    if missed and dice.roll() < _REVISION:
        mistake = Situation.of(dice.shuffled(missed)[0])
        # A mistake on a dull hand may have nothing near it.
        candidates = [situation for situation in candidates if _is_near(situation, mistake)] or candidates
    return deal(rules, dice.pick(candidates), dice)


def _is_near(one: Situation, other: Situation) -> bool:
    """Whether they are in the same cell of a strategy chart, or in cells that touch."""
    return (
        abs(_ace_high(one.up) - _ace_high(other.up)) <= 1
        and one.kind is other.kind
        and abs(_row(one) - _row(other)) <= 1
    )


def _row(situation: Situation) -> int:
    return _ace_high(situation.values[0]) if situation.kind is Kind.PAIR else situation.total


def _ace_high(value: int) -> int:
    return 11 if value == 1 else value
