"""Luck or skill: splits a result into the dealer's edge, the player's mistakes, and luck.

The casino game counts chips. The classic game counts wins less losses, as if each round staked 1.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from math import hypot
from typing import NamedTuple

from rules.advice import Judgement, judge
from rules.moves import Move
from rules.odds import best_gain
from rules.ruleset import Rules
from rules.settle import Outcome, insurance_cost
from rules.view import SeatView

LEAST_HANDS = 30  # Fewer say too little for a verdict.


class Verdict(Enum):
    """How a player's luck compares with that of others who play as they do."""

    ORDINARY = auto()
    UNUSUALLY_GOOD = auto()
    UNUSUALLY_BAD = auto()


class Parts(NamedTuple):
    """The three parts of a result, as whole numbers that add up to it."""

    edge: int
    mistakes: int
    luck: int


@dataclass(frozen=True, slots=True)
class Account:
    """The result of some rounds of one game, and what was to be expected of them."""

    hands: int = 0  # A round counts as one.
    result: int = 0
    edge: float = 0.0  # What best play expects from these bets.
    mistakes: float = 0.0  # What they gave up against best play, so never above 0.
    band: float = 0.0  # How far from 0 ordinary luck reaches: twice the root of the summed squared stakes.

    def __add__(self, later: "Account") -> "Account":
        return Account(
            self.hands + later.hands,
            self.result + later.result,
            self.edge + later.edge,
            self.mistakes + later.mistakes,
            hypot(self.band, later.band),
        )

    @property
    def expected(self) -> float:
        """The result with no luck at all."""
        return self.edge + self.mistakes

    @property
    def parts(self) -> Parts:
        """Luck is the rest, so it also takes up what rounding leaves of the other two."""
        edge, mistakes = round(self.edge), round(self.mistakes)
        return Parts(edge, mistakes, self.result - edge - mistakes)

    @property
    def verdict(self) -> Verdict | None:
        """None for too few hands. It goes by the rounded figures, so that it agrees with those shown."""
        if self.hands < LEAST_HANDS:
            return None
        luck = self.parts.luck
        if abs(luck) <= round(self.band):
            return Verdict.ORDINARY
        return Verdict.UNUSUALLY_GOOD if luck > 0 else Verdict.UNUSUALLY_BAD


def account_of(rules: Rules, bet: int, seat: SeatView, judged: Sequence[Judgement]) -> Account:
    """One finished round, from the seat's opening bet, its end and its moves. It computes odds."""
    mistakes = [one for one in judged if one.is_mistake]
    if not rules.is_casino:
        return Account(1, seat.sign, best_gain(rules), -sum(one.cost for one in mistakes), band=2)
    edge = bet * best_gain(rules) - _chips_dropped(rules, seat)
    cost = sum(_cost_in_chips(mistake, bet) for mistake in mistakes)
    return Account(1, seat.payout - seat.staked, edge, -cost, band=2 * seat.staked)


def _cost_in_chips(mistake: Judgement, bet: int) -> float:
    if mistake.move is Move.INSURE:
        # The odds take insurance to be half the bet, but on an odd bet it is less.
        return mistake.cost * 2 * insurance_cost(bet)
    if mistake.move is Move.SPLIT:
        # The odds of a split assume that every further pair is split too. Each of those would be a mistake
        # with its own cost, so this one is valued as the last split allowed.
        last_split = replace(mistake.position, hands=mistake.position.rules.max_hands - 1)
        return judge(last_split, Move.SPLIT).cost * bet
    return mistake.cost * bet


def _chips_dropped(rules: Rules, seat: SeatView) -> float:
    """The part of a chip that the dealer keeps when an odd bet is surrendered, or wins with a blackjack."""
    hand = seat.hands[0]
    if hand.outcome is Outcome.BLACKJACK:
        winnings, per = rules.natural_pays
        return hand.bet * winnings % per / per
    return hand.bet % 2 / 2 if hand.outcome is Outcome.SURRENDER else 0.0
