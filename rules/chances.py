"""The chances of many hands at once against one up card, with NumPy.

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
from rules.ruleset import DEALER_STANDS_ON

WIN, DRAW, LOSE = range(3)
_GAIN = np.array([1.0, 0.0, -1.0])
_PACK = np.bincount([card.value - 1 for card in PACK])
_ONE = np.eye(len(VALUES), dtype=np.int64)  # The counts of a single card of each value.
# How many of the player's hands go into one matrix product. This keeps its result under 1 MiB.
_CHUNK = 64
# Used in place of 0 cards left, because 0 has no logarithm.
_NONE_LEFT = 1e-30
# The chances of hands with up to this many cards stay in memory. Longer hands are many, but rarely dealt.
_SHORT = 4


class Dealer(NamedTuple):
    """The up card's value, and the only three rules that change a hand's chances."""

    up: int
    decks: int
    hit_soft_17: bool
    naturals: bool

    @property
    def shoe(self) -> Ints:
        """How many cards of each value are left once the up card is dealt."""
        shoe: Ints = self.decks * _PACK - _ONE[self.up - 1]
        return shoe


class _Chances(NamedTuple):
    """For each row of `player_hands`: the chances of each move, and whether the hand hits or stands."""

    by_move: dict[Move, Floats]
    hits: Flags

    def gain(self, move: Move, row: int) -> float:
        """The move's expected gain per initial bet, times the chance of no dealer's natural."""
        return float(self.by_move[move][row] @ _GAIN) * (2 if move is Move.DOUBLE else 1)


def of_move(dealer: Dealer, row: int, move: Move) -> list[float]:
    """The chances of a win, a draw and a loss if the hand in `row` stands, doubles, or hits and plays on."""
    short = _short_hands(dealer).by_move[move]
    return list(short[row].tolist() if row < len(short) else _long_hand(dealer, row)[move])


# Each result is 32 KiB. The rules that servers can choose make 120 dealers, and all possible rules 320.
@cache
def _short_hands(dealer: Dealer) -> _Chances:
    sizes = player_hands().sizes
    by_move, hits = _build(dealer, dealer.shoe, sizes >= 2)
    most_cards = {Move.HIT: _SHORT, Move.STAND: _SHORT, Move.DOUBLE: 2}
    # The rows are in order of size. They are copied, since a slice would keep the whole array in memory.
    return _Chances(
        {move: by_move[move][: (sizes <= most).sum()].copy() for move, most in most_cards.items()}, hits
    )


@lru_cache(maxsize=512)
def _long_hand(dealer: Dealer, row: int) -> dict[Move, list[float]]:
    """Works out only this hand and those that it can become, which is quick."""
    counts = player_hands().counts
    by_move, _ = _build(dealer, dealer.shoe, (counts >= counts[row]).all(axis=1))
    return {move: chances[row].tolist() for move, chances in by_move.items()}


# Servers can choose rules that make 2,800 different splits.
@lru_cache(maxsize=4096)
def split(dealer: Dealer, pair: int, resplits: int, double: bool) -> float:
    """The expected gain of splitting, times the chance of no dealer's natural.

    The player splits again whenever they can, up to `resplits` times, and may `double` the new hands.
    """
    unsplit, player = _short_hands(dealer), player_hands()
    moves = [Move.HIT, Move.STAND, Move.DOUBLE] if double else [Move.HIT, Move.STAND]
    if pair == 1:  # Split aces get one card each and are not split again.
        moves, resplits = [Move.STAND], 0
    # Each hand is played as its hint would say, and a hint does not count the other hands' cards.
    plays = {row: max(moves, key=lambda m: unsplit.gain(m, row)) for row in player.after[player.row([pair])]}
    reached = _reached(plays, unsplit.hits)

    @cache
    def second_card(out: int) -> tuple[float, Floats]:
        """With `out` pair cards in other hands: the chance of one more, and each card's share of the gain."""
        shoe = dealer.shoe - out * _ONE[pair - 1]
        found = _build(dealer, shoe, reached, unsplit.hits)
        left = shoe - _ONE[pair - 1]
        chance = left / left.sum()
        return chance[pair - 1], chance * [found.gain(move, row) for row, move in plays.items()]

    def gain(waiting: int, resplits: int, out: int) -> float:
        """The gain of the hands that are `waiting` for their second card."""
        if not waiting:
            return 0.0
        again, shares = second_card(out)
        if not (resplits and again):
            return float(waiting * shares.sum())
        resplit = again * gain(waiting + 1, resplits - 1, out + 1)
        # The later hands' gain if this one draws no pair card: their gain whatever it draws, less the part
        # in which it draws one. On average, taking an unknown card from the shoe does not change a gain.
        others = gain(waiting - 1, resplits, out) - again * gain(waiting - 1, resplits, out + 1)
        return float(resplit + shares.sum() - shares[pair - 1] + others)

    return gain(2, resplits, 1)


def _reached(plays: dict[int, Move], hits: Flags) -> Flags:
    """The hands in `plays`, and all that they can become by those moves and then by `hits`."""
    after = player_hands().after
    reached = np.zeros(len(after), dtype=np.bool_)
    reached[list(plays)] = True
    drawing = np.array([row for row, move in plays.items() if move is not Move.STAND], dtype=np.int64)
    while len(drawing):
        drawn = np.unique(after[drawing])
        drawn = drawn[drawn < len(after)]  # Leaves out the bust.
        reached[drawn] = True
        drawing = drawn[hits[drawn]]
    return reached


def _build(dealer: Dealer, shoe: Ints, wanted: Flags, hits: Flags | None = None) -> _Chances:
    """The chances of the `wanted` hands, which must include every hand that they can become.

    `hits` says which hands hit. Without it, each hand makes its better move.
    """
    player = player_hands()
    wanted = wanted & (player.counts <= shoe).all(axis=1)
    stand = _stand(dealer, shoe, wanted)
    hit, double, played = np.zeros_like(stand), np.zeros_like(stand), stand.copy()
    hitting = np.zeros(len(stand), dtype=np.bool_)
    wanted &= player.totals < BLACKJACK
    # Longest hands first, so that what follows each card is already known.
    for size in np.unique(player.sizes[wanted])[::-1]:
        rows = np.flatnonzero(wanted & (player.sizes == size))
        hit[rows], double[rows] = _draw(shoe, rows, played), _draw(shoe, rows, stand)
        hitting[rows] = hit[rows] @ _GAIN > stand[rows] @ _GAIN if hits is None else hits[rows]
        played[rows] = np.where(hitting[rows, None], hit[rows], stand[rows])
    return _Chances({Move.HIT: hit, Move.STAND: stand, Move.DOUBLE: double}, hitting)


def _draw(shoe: Ints, rows: Ints, then: Floats) -> Floats:
    """The chances of these hands if they take one card, given the chances `then` of each hand it makes."""
    player = player_hands()
    left = shoe - player.counts[rows]
    chances: Floats = np.einsum(
        "hv,hvc->hc", left / left.sum(axis=1, keepdims=True), then[player.after[rows]]
    )
    # The row for a bust is empty, so whatever is not won or drawn is lost.
    chances[:, LOSE] = then[rows].sum(axis=1) - chances[:, WIN] - chances[:, DRAW]
    return chances


def _stand(dealer: Dealer, shoe: Ints, wanted: Flags) -> Floats:
    """The chances of standing, for the `wanted` hands.

    The chance that the dealer draws given cards in a given order is a fraction such as 4·3·16 / (49·48·47).
    Its logarithm is a sum. The dealer's hand decides which terms are in the sum, and the player's hand
    decides their values, by what it leaves in the shoe. So one matrix product gives the chance for every
    pair of a player's hand and a dealer's hand.
    """
    player, up = player_hands(), dealer.up
    ends = dealer_hands(up, dealer.hit_soft_17, dealer.naturals)
    # The last column counts cards of any value, for the fraction's denominator.
    drawn = np.column_stack([ends.counts, ends.counts.sum(axis=1)])
    column, earlier = np.nonzero(drawn.max(axis=0)[:, None] > np.arange(drawn.max()))
    terms = (drawn[:, column] > earlier) * np.where(column < len(VALUES), 1.0, -1.0)
    logs = np.log(np.arange(shoe.sum() + 1).clip(_NONE_LEFT))
    natural = np.array([dealer.naturals and score(up + v, 1 in (up, v))[0] == BLACKJACK for v in VALUES])
    possible = (ends.counts <= shoe).all(axis=1)

    stand = np.zeros((len(wanted) + 1, 3))
    totals = player.totals.clip(DEALER_STANDS_ON - 1)  # Standing on less than 16 is the same as on 16.
    for total in set(totals[wanted].tolist()):
        results = _results(total)[ends.totals]
        # Most of the dealer's hands lose. Leave those out, and take the wins as what remains.
        rivals = (results[:, WIN] == 0) & possible
        picks, ways = terms[rivals].T, results[rivals] * ends.orders[rivals, None]
        rows = np.flatnonzero(wanted & (totals == total))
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
