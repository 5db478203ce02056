"""A round as the people at the table see it: no hole card until it is turned, and no shoe."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.cards import Card
from rules.hand import count, total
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
    doubled: bool = False

    @property
    def total(self) -> int:
        """The total, with an ace as 11 unless that busts."""
        return total(self.cards)

    @property
    def soft(self) -> bool:
        """Whether an ace counts 11 in the total."""
        return count(self.cards)[1]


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
    def wins_less_losses(self) -> int:
        """How many more hands the seat has won than it has lost."""
        return sum(hand.outcome.won - hand.outcome.lost for hand in self.hands if hand.outcome)

    @property
    def sign(self) -> int:
        """1 if the seat won, -1 if it lost, else 0. It goes by chips, or with no bet, by hands won."""
        net = self.payout - self.staked if self.staked else self.wins_less_losses
        return (net > 0) - (net < 0)


@dataclass(frozen=True, slots=True)
class RoundView:
    """A snapshot of a round. `dealer` holds the face-up cards only."""

    dealer: tuple[Card, ...]
    seats: tuple[SeatView, ...]
    turn: Turn | None = None
    insuring: bool = False  # Whether the seat in turn is being asked about insurance.

    @property
    def dealer_total(self) -> int:
        """The total of the dealer's face-up cards."""
        return total(self.dealer)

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
