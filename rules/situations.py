"""The situations worth asking a player about, and how the puzzle and the practice deal them."""

import hashlib
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate, combinations_with_replacement, permutations
from typing import NamedTuple, TypeVar

from rules.cards import PACK, VALUES
from rules.chart import Holding
from rules.hand import BLACKJACK, score
from rules.moves import Position
from rules.ruleset import Rules

T = TypeVar("T")


class Situation(NamedTuple):
    """A position without suits or order: the hand's values, lowest first, and the up card's. An ace is 1."""

    values: tuple[int, ...]
    up: int

    @property
    def total(self) -> int:
        return _count(self.values)[0]

    @property
    def holding(self) -> Holding:
        """Hard, soft or a pair: its part of the strategy chart."""
        if len(self.values) == 2 and self.values[0] == self.values[1]:
            return Holding.PAIR
        return Holding.SOFT if _count(self.values)[1] else Holding.HARD

    @property
    def weight(self) -> int:
        """How often to ask it. Long hands weigh least, since there are so many that they would take over."""
        if len(self.values) == 2:
            return 60 if self.holding is Holding.HARD else 100
        return 12 if len(self.values) == 3 else 2


class Dice:
    """Pseudo-random choices. A seed gives the same ones in every version of Python."""

    def __init__(self, seed: str) -> None:
        self._state = seed.encode()

    def roll(self) -> float:
        """The next number, from 0 to 1."""
        self._state = hashlib.sha256(self._state).digest()
        return int.from_bytes(self._state) / 2**256

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.roll())

    def pick(self, situations: Sequence[Situation]) -> Situation:
        """One of them, with a chance in proportion to its weight."""
        ends = list(accumulate(situation.weight for situation in situations))
        return situations[bisect_left(ends, self.roll() * ends[-1])]

    def by_weight(self, situations: Iterable[Situation]) -> list[Situation]:
        """A shuffle in which the chance of coming next is in proportion to weight."""
        return sorted(situations, key=lambda situation: self.roll() ** (1 / situation.weight), reverse=True)


@cache
def with_a_choice() -> tuple[Situation, ...]:
    """Every situation of two to four cards that has more than one move, and that `deal` can deal."""
    hands = (values for size in (2, 3, 4) for values in combinations_with_replacement(VALUES, size))
    return tuple(Situation(values, up) for values in filter(_has_a_choice, hands) for up in VALUES)


@cache
def worth_asking() -> tuple[Situation, ...]:
    """Those situations in which the move is not obvious."""
    return tuple(situation for situation in with_a_choice() if not _is_obvious(situation.values))


def deal(rules: Rules, situation: Situation, dice: Dice) -> Position:
    """Deals the situation from one pack, in an order in which a player might have drawn the cards."""
    pack = dice.shuffled(PACK)
    order = next(order for order in dice.shuffled(permutations(situation.values)) if _is_plausible(order))
    dealt = []
    for value in (*order, situation.up):
        dealt.append(next(card for card in pack if card.value == value))
        pack.remove(dealt[-1])
    return Position.of(rules, dealt[:-1], dealt[-1])


def _has_a_choice(values: tuple[int, ...]) -> bool:
    # Four of a kind and a fifth as the up card would need a second pack.
    fits_one_pack = values.count(values[0]) < 4
    return _count(values)[0] < BLACKJACK and fits_one_pack and any(map(_is_plausible, permutations(values)))


def _is_obvious(values: tuple[int, ...]) -> bool:
    total, soft = _count(values)
    if len(values) == 2:
        return not (values[0] == values[1] or soft or 9 <= total <= 17)
    # A longer hand can only hit or stand, which is a real choice on fewer totals.
    return not (17 <= total <= 18 if soft else 12 <= total <= 17)


def _is_plausible(order: Sequence[int]) -> bool:
    """Whether no card was drawn to a total of 18 or more."""
    return all(_count(order[:size])[0] < 18 for size in range(2, len(order)))


def _count(values: Sequence[int]) -> tuple[int, bool]:
    return score(sum(values), 1 in values)
