"""The chances of every hand at once against one up card, with NumPy.

A row of chances is (win, draw, lose). Where the dealer checks for a natural, each is the chance of that
result *and* of no natural, so a row sums to less than 1. This lets us average rows over the player's next
card without allowing for the hole card. `rules.odds` divides by the chance of no natural at the end.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from rules import settle
from rules.cards import PACK, VALUES
from rules.draws import Flags, Floats, Ints, dealer_hands, player_hands
from rules.hand import BLACKJACK, score
from rules.moves import Move
from rules.ruleset import Rules

WIN, DRAW, LOSE = range(3)
_GAIN = np.array([1.0, 0.0, -1.0])
_PACK = np.bincount([card.value - 1 for card in PACK])
_ONE = np.eye(len(VALUES), dtype=np.int64)  # The counts of a single card of each value.
# How many of the player's hands go into one matrix product. This keeps its result under 1 MiB.
_CHUNK = 64
# Used in place of 0 cards left, because 0 has no logarithm.
_NONE_LEFT = 1e-30


class HandChances(NamedTuple):
    """The chances of each row of `player_hands`, if it stands, and if it hits and plays on."""

    shoe: Ints  # By value, before the player's cards leave it.
    stand: Floats
    hit: Floats
    hits: Flags  # Whether the hand hits rather than stands.

    def chances(self, move: Move, row: int) -> Floats:
        """The chances of a win, a draw and a loss if the hand in `row` hits, stands or doubles."""
        if move is Move.DOUBLE:
            return _draw(self.shoe, np.array([row]), self.stand).reshape(-1)
        chances: Floats = (self.hit if move is Move.HIT else self.stand)[row]
        return chances

    def gain(self, move: Move, row: int) -> float:
        """The move's expected gain per initial bet, times the chance of no dealer's natural."""
        return float(self.chances(move, row) @ _GAIN) * (2 if move is Move.DOUBLE else 1)


def against(rules: Rules, up: int) -> HandChances:
    """The chances of every hand against an up card of this value."""
    return _against(rules.decks, rules.hit_soft_17, rules.naturals, up)


# Each result is 150 KiB, and takes milliseconds to build again. Only these three rules affect it.
@lru_cache(maxsize=40)
def _against(decks: int, hit_soft_17: bool, naturals: bool, up: int) -> HandChances:
    rules = Rules(decks=decks, hit_soft_17=hit_soft_17, naturals=naturals)
    return _build(rules, up, decks * _PACK - _ONE[up - 1])


@lru_cache(maxsize=1024)
def split(rules: Rules, pair: int, up: int, hands: int, exact: bool = True) -> float:
    """The expected gain of splitting, times the chance of no dealer's natural.

    The seat holds `hands` hands before the split, and splits again whenever it may. Unless it is `exact`,
    each hand is valued as if the other hands' pair cards were still in the shoe, which is far quicker.
    """
    unsplit, player = against(rules, up), player_hands()
    one_card = player.row([pair])
    moves = (Move.HIT, Move.STAND, Move.DOUBLE) if rules.double else (Move.HIT, Move.STAND)
    # Split aces get one card each and are not split again.
    moves_then, max_hands = ((Move.STAND,), 2) if pair == 1 else (moves, rules.max_hands)
    # Each hand is played as its hint would say, and a hint does not count the other hands' cards.
    plays = [(row, max(moves_then, key=lambda m: unsplit.gain(m, row))) for row in player.after[one_card]]

    @cache
    def second_card(out: int) -> tuple[float, Floats]:
        """With `out` pair cards in other hands: the chance of one more, and each card's share of the gain."""
        shoe = unsplit.shoe - out * _ONE[pair - 1]
        thinned = _build(rules, up, shoe, pair, unsplit.hits) if exact else unsplit
        left = shoe - _ONE[pair - 1]
        chance = left / left.sum()
        return chance[pair - 1], chance * [thinned.gain(move, row) for row, move in plays]

    def gain(waiting: int, held: int, out: int) -> float:
        """The gain of the hands that are `waiting` for a second card, at a seat with `held` hands in all."""
        if not waiting:
            return 0.0
        again, shares = second_card(out)
        if held >= max_hands or not again:
            return float(waiting * shares.sum())
        resplit = again * gain(waiting + 1, held + 1, out + 1)
        # The later hands' gain if this one draws no pair card: their gain whatever it draws, less the part
        # in which it draws one. On average, taking an unknown card from the shoe does not change a gain.
        others = gain(waiting - 1, held, out) - again * gain(waiting - 1, held, out + 1)
        return float(resplit + shares.sum() - shares[pair - 1] + others)

    return gain(2, hands + 1, 1)


def _build(rules: Rules, up: int, shoe: Ints, holding: int = 0, hits: Flags | None = None) -> HandChances:
    """The chances with this shoe.

    `holding` limits the work to hands with a card of that value. `hits` says which hands hit; without it,
    each hand makes its better move.
    """
    player = player_hands()
    wanted = (player.counts <= shoe).all(axis=1) & (player.sizes >= 2)
    if holding:
        wanted &= player.counts[:, holding - 1] > 0
    stand = _stand(rules, up, shoe, wanted)
    hit, played = np.zeros_like(stand), stand.copy()
    made = np.zeros(len(stand), dtype=np.bool_)
    wanted &= player.totals < BLACKJACK
    # Longest hands first, so that what follows each card is already known.
    for size in range(player.sizes[wanted].max(), 1, -1):
        rows = np.flatnonzero(wanted & (player.sizes == size))
        hit[rows] = _draw(shoe, rows, played)
        made[rows] = hit[rows] @ _GAIN > stand[rows] @ _GAIN if hits is None else hits[rows]
        played[rows] = np.where(made[rows, None], hit[rows], stand[rows])
    return HandChances(shoe, stand, hit, made)


def _draw(shoe: Ints, rows: Ints, then: Floats) -> Floats:
    """The chances of these hands if they take one card. `then` holds those of the hands they can become."""
    player = player_hands()
    left = shoe - player.counts[rows]
    chances: Floats = np.einsum(
        "hv,hvc->hc", left / left.sum(axis=1, keepdims=True), then[player.after[rows]]
    )
    # The row for a bust is empty, so whatever is not won or drawn is lost.
    chances[:, LOSE] = then[rows].sum(axis=1) - chances[:, WIN] - chances[:, DRAW]
    return chances


def _stand(rules: Rules, up: int, shoe: Ints, wanted: Flags) -> Floats:
    """The chances of standing, for the `wanted` hands.

    The chance that the dealer draws given cards in a given order is a fraction such as 4·3·16 / (49·48·47).
    Its logarithm is a sum. The dealer's hand decides which terms are in the sum, and the player's hand
    decides their values, by what it leaves in the shoe. So one matrix product gives the chance for every
    pair of a player's hand and a dealer's hand.
    """
    player, dealer = player_hands(), dealer_hands(rules, up)
    # The last column counts cards of any value, for the fraction's denominator.
    drawn = np.column_stack([dealer.counts, dealer.counts.sum(axis=1)])
    column, earlier = np.nonzero(drawn.max(axis=0)[:, None] > np.arange(drawn.max()))
    terms = (drawn[:, column] > earlier) * np.where(column < len(VALUES), 1.0, -1.0)
    logs = np.log(np.arange(shoe.sum() + 1).clip(_NONE_LEFT))
    natural = np.array([rules.naturals and score(up + v, 1 in (up, v))[0] == BLACKJACK for v in VALUES])

    stand = np.zeros((len(wanted) + 1, 3))
    for total in set(player.totals[wanted].tolist()):
        results = _results(total)[dealer.totals]
        # Most of the dealer's hands lose. Leave those out, and take the wins as what remains.
        rivals = (results[:, WIN] == 0) & (dealer.counts <= shoe).all(axis=1)
        picks, ways = terms[rivals].T, results[rivals] * dealer.orders[rivals, None]
        rows = np.flatnonzero(wanted & (player.totals == total))
        left = shoe - player.counts[rows]
        left = np.column_stack([left, left.sum(axis=1)])
        sizes = logs.take(left[:, column] - earlier, mode="clip")
        for start in range(0, len(rows), _CHUNK):
            chance = sizes[start : start + _CHUNK] @ picks
            stand[rows[start : start + _CHUNK]] = np.exp(chance, out=chance) @ ways
        stand[rows, WIN] = 1 - left[:, :-1] @ natural / left[:, -1] - stand[rows].sum(axis=1)
    return stand


@cache
def _results(total: int) -> Floats:
    """How a hand that stands on `total` ends, as a row of chances for each total of the dealer's."""
    outcomes = [settle.showdown(total, dealer) for dealer in range(BLACKJACK + max(VALUES))]
    return np.array([(o.won, not (o.won or o.lost), o.lost) for o in outcomes], dtype=np.float64)
