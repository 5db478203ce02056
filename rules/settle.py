"""Outcomes and payouts. Chips are whole, so a half chip is dropped."""

from collections.abc import Sequence
from enum import StrEnum

from rules.cards import Card
from rules.hand import BLACKJACK, is_natural, total
from rules.ruleset import Rules


class Outcome(StrEnum):
    """How a hand ended, from the player's side."""

    BLACKJACK = "blackjack"  # A natural, under rules with `naturals`.
    DEALER_BUST = "dealer_bust"
    HIGHER = "higher"
    DRAW = "draw"
    LOWER = "lower"
    BUST = "bust"
    DEALER_BLACKJACK = "dealer_blackjack"
    SURRENDER = "surrender"
    CANCELLED = "cancelled"

    def __repr__(self) -> str:
        return f"Outcome.{self.name}"

    @property
    def won(self) -> bool:
        return self in _WINS

    @property
    def lost(self) -> bool:
        return self in _LOSSES


_WINS = {Outcome.BLACKJACK, Outcome.DEALER_BUST, Outcome.HIGHER}
_LOSSES = {Outcome.LOWER, Outcome.BUST, Outcome.DEALER_BLACKJACK, Outcome.SURRENDER}


def early_outcome(rules: Rules, cards: Sequence[Card], hands: int, dealer: Sequence[Card]) -> Outcome | None:
    """The outcome, if it does not depend on what the dealer draws."""
    if total(cards) > BLACKJACK:
        return Outcome.BUST
    if rules.naturals and is_natural(cards, hands):
        return Outcome.DRAW if is_natural(dealer) else Outcome.BLACKJACK
    if rules.naturals and is_natural(dealer):
        return Outcome.DEALER_BLACKJACK
    return None


def showdown(player_total: int, dealer_total: int) -> Outcome:
    """The outcome of a hand that stood."""
    if dealer_total > BLACKJACK:
        return Outcome.DEALER_BUST
    if player_total == dealer_total:
        return Outcome.DRAW
    return Outcome.HIGHER if player_total > dealer_total else Outcome.LOWER


def payout(rules: Rules, outcome: Outcome, bet: int) -> int:
    """The chips that come back, the stake included."""
    if outcome is Outcome.BLACKJACK:
        winnings, per = rules.natural_pays
        return bet + bet * winnings // per
    if outcome is Outcome.SURRENDER:
        return bet // 2
    if outcome.lost:
        return 0
    return 2 * bet if outcome.won else bet


def insurance_cost(bet: int) -> int:
    """Half the bet. It is 0 for a bet too small to insure."""
    return bet // 2


def insurance_payout(insurance: int, dealer: Sequence[Card]) -> int:
    """The chips that come back from insurance, which pays 2 to 1, the stake included."""
    return 3 * insurance if is_natural(dealer) else 0
