"""One player's game session: the current round and the streak."""

import warnings
from dataclasses import dataclass, field

from rules.cards import Card, Deck
from rules.moves import IllegalMove, Move
from rules.round import Round
from rules.ruleset import CLASSIC, Rules
from rules.settle import Outcome


def streak_after(streak: int, outcome: Outcome) -> int:
    """A win adds one to the streak, a loss ends it, and a draw leaves it."""
    if outcome.lost:
        return 0
    return streak + 1 if outcome.won else streak


@dataclass
class Session:
    """One player's round, streak and best streak. Hands with a bet do not count for the streak."""

    streak: int = 0
    best: int = 0
    round: Round | None = None
    # The last deck dealt from, and the order that it had then.
    _last_deal: tuple[Deck, list[Card]] | None = field(default=None, init=False, repr=False, compare=False)

    def deal(self, deck: Deck, rules: Rules = CLASSIC, bet: int = 0) -> Round:
        """Starts a round, which the deal may already decide. No card leaves `deck`, so reshuffle it."""
        if self.round and not self.round.over:
            raise IllegalMove("Finish the hand that is open first.")
        if self._last_deal == (deck, deck.cards):
            warnings.warn(
                "This deck deals the same cards as last time, since a round deals from a copy. "
                "Call deck.shuffle(rng) before each deal.",
                stacklevel=2,
            )
        self.round = Round(rules, deck, (bet,))
        self._last_deal = deck, list(deck)
        self._update_streak(self.round)
        return self.round

    def play(self, move: Move, chips: int | None = None) -> Round:
        """Makes a move. If that ends the round, it updates the streak."""
        if self.round is None:
            raise IllegalMove("No hand has been dealt.")
        self.round.play(move, chips)
        self._update_streak(self.round)
        return self.round

    def _update_streak(self, round: Round) -> None:
        if not round.over:
            return
        for hand in round.view().seats[0].hands:
            if hand.outcome and not hand.bet:
                self.streak = streak_after(self.streak, hand.outcome)
                self.best = max(self.best, self.streak)
