"""Times the odds of all 540 two-card positions against a plain memoised recursion, both from empty caches.

python -m tools.bench_odds
"""

import os
import sys
import time
from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement

from rules import CASINO, CLASSIC, Card, Move, Position, Rules, settle
from rules.cards import CARD_OF_VALUE
from rules.hand import BLACKJACK, score
from rules.odds import odds

Shoe = tuple[int, ...]  # How many cards are left, by value.

CARDS = tuple(CARD_OF_VALUE.values())
LEAST_SPEED_UP = 5
TOLERANCE = 1e-9


class Recursion:
    """The textbook method, which shares no arithmetic with `rules.odds`. The tests use it as a check."""

    def __init__(self, rules: Rules, up: int) -> None:
        self.rules, self.up = rules, up
        # The value that the hole card cannot have, since the dealer has no natural. 0 is none.
        self.not_hole = {1: 10, 10: 1}.get(up, 0) if rules.naturals else 0
        # One memo serves every hand of the player's, so that nothing is worked out twice.
        self.dealer, self.stand, self.hit = cache(self._dealer), cache(self._stand), cache(self._hit)
        self.steps = cache(self._steps)

    def ev(self, cards: tuple[Card, ...]) -> dict[Move, float]:
        """The expected value of Hit, Stand and, where it is allowed, Double."""
        values = [card.value for card in cards]
        shoe = tuple(
            self.rules.decks * (16 if v == 10 else 4) - [*values, self.up].count(v) for v in range(1, 11)
        )
        hand = shoe, sum(values), 1 in values
        ev = {Move.HIT: self.hit(*hand), Move.STAND: self.stand(*hand)}
        if self.rules.double and len(cards) == 2:
            ev[Move.DOUBLE] = 2 * sum(chance * self.stand(*after) for chance, after in self._draws(*hand))
        return ev

    def _steps(self, points: int, has_ace: bool) -> list[tuple[int, bool, int | None]]:
        """For each card that the dealer may draw: its value, whether an ace is held, and any final total."""
        steps = []
        for value in range(1, 11):
            ace = has_ace or value == 1
            total, soft = score(points + value, ace)
            steps.append((value, ace, None if self.rules.dealer_draws(total, soft) else min(total, 22)))
        return steps

    def _dealer(self, shoe: Shoe, points: int, has_ace: bool, not_hole: int = 0) -> tuple[float, ...]:
        """The chances that a dealer who must draw ends on 17, 18, 19, 20, 21 or bust."""
        ends = [0.0] * 6
        cards = sum(shoe) - (shoe[not_hole - 1] if not_hole else 0)
        for left, (value, ace, total) in zip(shoe, self.steps(points, has_ace), strict=True):
            if not left or value == not_hole:
                continue
            chance = left / cards
            if total:
                ends[total - 17] += chance
            else:
                for end, then in enumerate(self.dealer(_without(shoe, value), points + value, ace)):
                    ends[end] += chance * then
        return tuple(ends)

    def _stand(self, shoe: Shoe, points: int, has_ace: bool) -> float:
        total = score(points, has_ace)[0]
        if total > BLACKJACK:
            return -1.0
        ends = self.dealer(shoe, self.up, self.up == 1, self.not_hole)
        outcomes = (settle.showdown(total, end) for end in range(17, 23))
        return sum(chance * (end.won - end.lost) for chance, end in zip(ends, outcomes, strict=True))

    def _hit(self, shoe: Shoe, points: int, has_ace: bool) -> float:
        ev = 0.0
        for chance, after in self._draws(shoe, points, has_ace):
            may_hit = score(*after[1:])[0] < BLACKJACK
            ev += chance * (max(self.stand(*after), self.hit(*after)) if may_hit else self.stand(*after))
        return ev

    def _draws(self, shoe: Shoe, points: int, has_ace: bool) -> list[tuple[float, tuple[Shoe, int, bool]]]:
        cards, draws = sum(shoe), []
        holes = cards - (shoe[self.not_hole - 1] if self.not_hole else 0)
        for value, left in enumerate(shoe, 1):
            if left:
                in_the_hole = 0 if value == self.not_hole else left / holes
                after = _without(shoe, value), points + value, has_ace or value == 1
                draws.append(((left - in_the_hole) / (cards - 1), after))
        return draws


def _without(shoe: Shoe, value: int) -> Shoe:
    return (*shoe[: value - 1], shoe[value - 1] - 1, *shoe[value:])


def positions(rules: Rules, up: Card) -> list[Position]:
    """Every two-card hand with a choice to make. Split is left out: the recursion has none."""
    found = [Position.of(rules, cards, up) for cards in combinations_with_replacement(CARDS, 2)]
    return [replace(p, moves=tuple(m for m in p.moves if m != Move.SPLIT)) for p in found if len(p.moves) > 1]


def race(name: str, rules: Rules) -> bool:
    """Prints both times, and says whether `rules.odds` was fast enough and agreed with the recursion."""
    # NumPy is imported here, so that it sees OPENBLAS_NUM_THREADS and its import is not timed.
    from rules import chances, draws

    for module in (chances, draws):
        for function in vars(module).values():
            if hasattr(function, "cache_clear"):
                function.cache_clear()
    by_up = {up.value: positions(rules, up) for up in CARDS}

    start = time.process_time()
    ours = [odds(position).ev for group in by_up.values() for position in group]
    fast = time.process_time() - start

    plain: list[dict[Move, float]] = []
    for up, group in by_up.items():
        recursion = Recursion(rules, up)
        plain += [recursion.ev(position.cards) for position in group]
    slow = time.process_time() - start - fast

    gap = max(abs(ev[move] - check[move]) for ev, check in zip(ours, plain, strict=True) for move in check)
    print(
        f"{name}: {len(ours)} positions in {fast:.3f} s, recursion {slow:.2f} s, "
        f"{slow / fast:.1f} times as fast, largest difference {gap:.0e}"
    )
    return slow / fast >= LEAST_SPEED_UP and gap <= TOLERANCE


def main() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As in the bot.
    if not all([race("classic", CLASSIC), race("casino", CASINO)]):
        sys.exit(f"The odds must be {LEAST_SPEED_UP} times as fast as the recursion, and within {TOLERANCE}.")


if __name__ == "__main__":
    main()
