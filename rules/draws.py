"""Every hand that a player can hold and that a dealer can finish on, whatever the shoe.

Order and suits do not matter to the odds, so a hand is only how many cards it has of each value.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.cards import VALUES
from rules.hand import BLACKJACK, score
from rules.ruleset import Rules

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

# A hand's counts are packed into one integer, so drawing a card is one addition. Each count gets five
# bits, because a hand can hold 21 aces.
_BITS = 5
_PACKED = {value: 1 << _BITS * (value - 1) for value in VALUES}


class PlayerHands(NamedTuple):
    """One row for each hand that is not bust, in order of size, from no cards to 21 aces."""

    rows: dict[int, int]  # By packed counts.
    counts: Ints  # By row and value.
    totals: Ints
    after: Ints  # By row and value: the row after drawing that card. A bust is one past the last row.
    sizes: Ints  # How many cards each hand has.

    def row(self, values: Iterable[int]) -> int:
        """The row of the hand whose cards have these values."""
        return self.rows[sum([_PACKED[value] for value in values])]


class DealerHands(NamedTuple):
    """One row for each set of cards that can follow the up card to the end of the dealer's turn."""

    counts: NDArray[np.int8]  # By row and value.
    totals: Ints
    orders: Ints  # In how many orders the dealer could have drawn them.


class _Dealt(NamedTuple):
    packed: int  # The cards after the first.
    total: int
    orders: int
    draws: bool  # Whether it takes another card.


@cache
def player_hands() -> PlayerHands:
    """Every hand that a player can hold."""
    dealt = [hand for hand in _deal(0, lambda total, _: total <= BLACKJACK) if hand.total <= BLACKJACK]
    rows = {hand.packed: row for row, hand in enumerate(dealt)}
    after = np.array([[rows.get(hand + card, len(rows)) for card in _PACKED.values()] for hand in rows])
    packed, totals, _, _ = np.array(dealt).T
    counts = _unpack(packed)
    return PlayerHands(rows, counts, totals, after, counts.sum(axis=1))


@cache
def dealer_hands(up: int, hit_soft_17: bool, naturals: bool) -> DealerHands:
    """Every hand that the dealer can finish on. A natural is left out if it would have ended the round."""
    finished = [hand for hand in _deal(up, Rules(hit_soft_17=hit_soft_17).dealer_draws) if not hand.draws]
    packed, totals, orders, _ = np.array(finished).T
    counts = _unpack(packed).astype(np.int8)
    played = ~(naturals & (totals == BLACKJACK) & (counts.sum(axis=1) == 1))
    return DealerHands(counts[played], totals[played], orders[played])


def _deal(up: int, draws: Callable[[int, bool], bool]) -> Iterator[_Dealt]:
    """Every hand that grows from the card `up` (0 for none) for as long as it `draws`, shortest first."""
    hands = Counter({(0, up, up == 1): 1})
    while hands:
        longer: Counter[tuple[int, int, bool]] = Counter()
        for (packed, points, has_ace), orders in hands.items():
            total, soft = score(points, has_ace)
            drawing = draws(total, soft)
            yield _Dealt(packed, total, orders, drawing)
            if drawing:
                for value, card in _PACKED.items():
                    longer[packed + card, points + value, has_ace or value == 1] += orders
        hands = longer


def _unpack(packed: Ints) -> Ints:
    return (packed[:, None] >> _BITS * np.arange(len(VALUES))) & (1 << _BITS) - 1
