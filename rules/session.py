"""One player's game session: the current round and the streak."""

from dataclasses import dataclass

from rules.cards import Deck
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
    """Hands with a bet do not count for the streak."""

    streak: int = 0
    best: int = 0
    round: Round | None = None

    def deal(self, deck: Deck, rules: Rules = CLASSIC, bet: int = 0) -> Round:
        """Starts a round, which the deal may already decide."""
        if self.round and not self.round.over:
            raise IllegalMove("Finish the hand that is open first.")
        self.round = Round(rules, deck, (bet,))
        self._count(self.round)
        return self.round

    def play(self, move: Move, chips: int | None = None) -> Round:
        """Makes a move, and counts the round if that ends it."""
        if self.round is None:
            raise IllegalMove("No hand has been dealt.")
        self.round.play(move, chips)
        self._count(self.round)
        return self.round

    def _count(self, round: Round) -> None:
        if not round.over:
            return
        for hand in round.view().seats[0].hands:
            if hand.outcome and not hand.bet:
                self.streak = streak_after(self.streak, hand.outcome)
                self.best = max(self.best, self.streak)
