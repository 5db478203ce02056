"""The strategy chart: the best first move for each total and pair, computed from the odds."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

from rules.cards import CARD_OF_VALUE, Card
from rules.hand import BLACKJACK, count
from rules.moves import Move, Position
from rules.odds import chance_of_playing, odds
from rules.ruleset import Rules

_CARDS = {card.rank: card for card in (CARD_OF_VALUE[value] for value in (*range(2, 11), 1))}
UP_CARDS = tuple(_CARDS)  # "2" to "10", then "A".
LETTERS = {Move.HIT: "H", Move.STAND: "S", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}

ByUpCard = dict[str, Move]
_Hand = tuple[Card, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Chart:
    """The best move by total or rank, lowest first, and then by up card: `hard["16"]["10"]`.

    Where the rules have no splitting, `pairs` is empty, and a pair counts towards its total.
    """

    hard: dict[str, ByUpCard]
    soft: dict[str, ByUpCard]
    pairs: dict[str, ByUpCard]


def chart(rules: Rules) -> Chart:
    """The chart for these rules. With splitting, the first call takes about two seconds."""
    may_split = rules.max_hands > 1
    by_total: defaultdict[tuple[int, bool], list[_Hand]] = defaultdict(list)
    for hand in product(_CARDS.values(), repeat=2):
        by_total[count(hand)].append(hand)

    found = Chart(hard={}, soft={}, pairs={})
    for (total, soft), hands in sorted(by_total.items()):
        # A natural has no move, and the only soft 12 is a pair of aces.
        if total == BLACKJACK or (may_split and soft and total == 12):
            continue
        if may_split:
            # Pairs have their own rows. Only a pair makes hard 4 or 20, so those are the pair, unsplit.
            hands = [(first, second) for first, second in hands if first != second] or hands
        part = found.soft if soft else found.hard
        part[str(total)] = _row(replace(rules, max_hands=1), hands)
    if may_split:
        found.pairs.update({rank: _row(rules, [(card, card)]) for rank, card in _CARDS.items()})
    return found


def _row(rules: Rules, hands: Sequence[_Hand]) -> ByUpCard:
    return {rank: _cell(rules, hands, up)[0] for rank, up in _CARDS.items()}


def _cell(rules: Rules, hands: Sequence[_Hand], up: Card) -> list[Move]:
    """The moves, best first, by their gain over these hands. A likelier hand counts for more."""
    gains: defaultdict[Move, float] = defaultdict(float)
    for hand in hands:
        position = Position.of(rules, hand, up)
        chance = chance_of_playing(position)
        for move, ev in odds(position).ev.items():
            gains[move] += chance * ev
    return sorted(gains, key=gains.__getitem__, reverse=True)
