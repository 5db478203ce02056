"""The moves, and when a hand may make them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.cards import Card, Cards, card_list
from rules.hand import BLACKJACK, total
from rules.ruleset import Rules


class Move(StrEnum):
    """A player's choice. The value is what is stored, and what buttons carry."""

    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    NO_INSURANCE = "no_insurance"

    def __repr__(self) -> str:
        return f"Move.{self.name}"

    @property
    def label(self) -> str:
        """The English name, such as "No insurance"."""
        return self.replace("_", " ").capitalize()


MOVES = tuple(Move)
INSURANCE_MOVES = (Move.INSURE, Move.NO_INSURANCE)


class IllegalMove(ValueError):
    """A move was refused, and nothing has changed. The message says why."""


def objection(move: Move, rules: Rules, cards: Sequence[Card], hands: int) -> str | None:
    """Why the move is not allowed, or None if it is. `hands` is how many hands the seat holds."""
    match move:
        case Move.HIT | Move.STAND:
            return None
        case Move.INSURE | Move.NO_INSURANCE:
            return "Insurance is not on offer."
        case Move.DOUBLE if not rules.double:
            return "These rules have no doubling."
        case Move.SPLIT if rules.max_hands == 1:
            return "These rules have no splitting."
        case Move.SURRENDER if not rules.surrender:
            return "These rules have no surrender."
        case _ if len(cards) != 2:
            return f"You can only {move} on your first two cards."
        case Move.SPLIT if cards[0].value != cards[1].value:
            return "Only two cards of equal value can be split."
        case Move.SPLIT if hands >= rules.max_hands:
            return f"You can split to at most {rules.max_hands} hands."
        case Move.SURRENDER if hands > 1:
            return "You cannot surrender after a split."
    return None


@dataclass(frozen=True, slots=True)
class Position:
    """All that a player knows when they choose: no hole card, and no shoe."""

    rules: Rules
    cards: tuple[Card, ...]
    up: Card
    moves: tuple[Move, ...]
    hands: int = 1  # How many hands the seat holds.

    @staticmethod
    def of(rules: Rules, cards: Cards, up: Card | str) -> "Position":
        """An unsplit hand with all its moves but insurance, as in `Position.of(CASINO, "8C 8D", "TH")`."""
        held, up = tuple(card_list(cards)), Card.parse(up) if isinstance(up, str) else up
        if len(held) < 2:
            raise ValueError("A hand has at least two cards.")
        if total(held) > BLACKJACK:
            raise ValueError(f"The hand is bust at {total(held)}, so it has no move.")
        if total(held) == BLACKJACK:
            return Position(rules, held, up, (Move.STAND,))
        return Position(rules, held, up, tuple(m for m in MOVES if not objection(m, rules, held, 1)))
