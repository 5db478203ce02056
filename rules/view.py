"""A round as the people at the table see it: no hole card until it is turned, and no shoe."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.cards import Card
from rules.settle import Outcome


class Turn(NamedTuple):
    """The hand in play: the index of its seat, and its index among that seat's hands."""

    seat: int
    hand: int


@dataclass(frozen=True, slots=True)
class HandView:
    """One of a seat's hands. Its `payout` includes the stake."""

    cards: tuple[Card, ...]
    bet: int
    outcome: Outcome | None  # None until the round is over.
    payout: int


@dataclass(frozen=True, slots=True)
class SeatView:
    """One player's hands, more than one after a split, and their insurance."""

    hands: tuple[HandView, ...]
    insurance: int
    insurance_payout: int

    @property
    def staked(self) -> int:
        """All the chips that the seat has put in, with doubles, splits and insurance."""
        return self.insurance + sum(hand.bet for hand in self.hands)

    @property
    def payout(self) -> int:
        """All the chips that come back to the seat, stakes included."""
        return self.insurance_payout + sum(hand.payout for hand in self.hands)

    @property
    def sign(self) -> int:
        """1, 0 or -1: whether the seat came out ahead, in chips if it bet and otherwise in hands."""
        hands = sum(hand.outcome.won - hand.outcome.lost for hand in self.hands if hand.outcome)
        net = self.payout - self.staked if self.staked else hands
        return (net > 0) - (net < 0)


@dataclass(frozen=True, slots=True)
class RoundView:
    """A snapshot of a round. `dealer` holds the face-up cards only."""

    dealer: tuple[Card, ...]
    seats: tuple[SeatView, ...]
    turn: Turn | None = None
    insuring: bool = False

    @property
    def over(self) -> bool:
        return self.turn is None

    @property
    def cancelled(self) -> bool:
        return self.seats[0].hands[0].outcome is Outcome.CANCELLED

    @property
    def cards_shown(self) -> int:
        """How many cards are face up."""
        return len(self.dealer) + sum(len(hand.cards) for seat in self.seats for hand in seat.hands)
