"""Badges. A player has a count of each feat, and earns a badge at each of that feat's steps."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from rules.cards import Card
from rules.hand import is_natural
from rules.view import HandView, SeatView

_ACE_AND_JACK = {Card("A", "♠"), Card("J", "♠")}


class Badge(NamedTuple):
    """The badge for doing a feat `step` times."""

    feat: str
    step: int


class Feat(NamedTuple):
    """Something that is counted, and the counts that earn a badge."""

    steps: tuple[int, ...]
    is_done_by: Callable[[SeatView], bool] | None = None  # None if one seat's cards cannot tell.


def _won(hand: HandView) -> bool:
    return hand.outcome is not None and hand.outcome.won


def _has_ranks(seat: SeatView, *ranks: str) -> bool:
    """Whether one of the seat's hands has exactly these ranks, which must be given in order."""
    return any(tuple(sorted(card.rank for card in hand.cards)) == ranks for hand in seat.hands)


# The names are stored. Of two badges that one hand earns, the later row is told first, since it is the rarer.
FEATS = {
    "hands": Feat((10, 100, 250, 500, 1_000, 2_000, 5_000, 10_000), lambda seat: True),
    "days": Feat((3, 7, 14, 30, 60, 100, 150, 180, 210, 240, 300, 365)),
    "blackjacks": Feat(
        (1, 10, 25, 50, 100, 250), lambda seat: is_natural(seat.hands[0].cards, len(seat.hands))
    ),
    "perfect_puzzles": Feat((1, 5, 10, 25, 50, 100)),
    "matches_won": Feat((1, 5, 25)),
    "tournaments_won": Feat((1, 3, 10)),
    "five_card_wins": Feat(
        (1,), lambda seat: any(len(hand.cards) >= 5 and _won(hand) for hand in seat.hands)
    ),
    "splits_won": Feat((1,), lambda seat: len(seat.hands) > 1 and all(map(_won, seat.hands))),
    "six_seven_eight": Feat((1,), lambda seat: _has_ranks(seat, "6", "7", "8")),
    "ace_and_jack_of_spades": Feat(
        (1,),
        lambda seat: any(len(hand.cards) == 2 and set(hand.cards) == _ACE_AND_JACK for hand in seat.hands),
    ),
    "three_sevens": Feat((1,), lambda seat: _has_ranks(seat, "7", "7", "7")),
}


def feats_of(seat: SeatView) -> list[str]:
    """The feats of a seat whose round is over. Each counts once, however many hands a split made."""
    return [name for name, feat in FEATS.items() if feat.is_done_by and feat.is_done_by(seat)]


def reached(feat: str, before: int, after: int) -> list[Badge]:
    """The badges that a feat's count earns as it grows from `before` to `after`."""
    return [Badge(feat, step) for step in FEATS[feat].steps if before < step <= after]


def earned(counts: Mapping[str, int]) -> list[Badge]:
    """All the badges of someone with these counts, in the table's order."""
    return [badge for feat in FEATS for badge in reached(feat, 0, counts.get(feat, 0))]


def next_badges(counts: Mapping[str, int]) -> list[Badge]:
    """The next badge for each feat that has one left."""
    ahead = [reached(name, counts.get(name, 0), feat.steps[-1]) for name, feat in FEATS.items()]
    return [badges[0] for badges in ahead if badges]
