"""Exact odds, made into what a player can be told: verdicts on their moves, and rounded figures."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from rules.hand import count, is_natural
from rules.moves import Move, Position
from rules.odds import Odds, WinDrawLose, odds
from rules.round import Decision

# Two expected values that are closer than this differ only by floating-point error.
_TIE = 1e-9
_MOST_DECIMALS = 6


class Holding(StrEnum):
    """The kind of hand that a player holds."""

    HARD = auto()
    SOFT = auto()
    PAIR = auto()
    BLACKJACK = auto()


class Matchup(NamedTuple):
    """A position as players name it, such as "soft 18 against a 9". An ace's value is 1."""

    holding: Holding
    value: int  # The total, or the value of one card of a pair.
    up: int

    @staticmethod
    def of(position: Position) -> "Matchup":
        """Two equal cards count as a pair only if they may be split."""
        total, soft = count(position.cards)
        if is_natural(position.cards, position.hands):
            return Matchup(Holding.BLACKJACK, total, position.up.value)
        if Move.SPLIT in position.moves:
            return Matchup(Holding.PAIR, position.cards[0].value, position.up.value)
        return Matchup(Holding.SOFT if soft else Holding.HARD, total, position.up.value)


@dataclass(frozen=True, slots=True)
class Judgement:
    """A move that was made, beside the odds of its position."""

    position: Position
    move: Move
    odds: Odds

    @property
    def cost(self) -> float:
        """What the move gave up against the best one, in bets."""
        return self.odds.ev[self.odds.best] - self.odds.ev[self.move]

    @property
    def right(self) -> bool:
        """Whether no other move was better."""
        return self.cost < _TIE


def judge(decisions: Iterable[Decision]) -> list[Judgement]:
    """Sets each move beside its odds. Odds that are not yet cached can take a second."""
    return [Judgement(position, move, odds(position)) for _, position, move in decisions]


class Habit(NamedTuple):
    """A wrong move that a player makes in one matchup."""

    matchup: Matchup
    move: Move
    times: int


def costliest_habit(judged: Iterable[Judgement]) -> Habit | None:
    """The mistake that gave up the most in all, or None if there was no mistake."""
    costs: dict[tuple[Matchup, Move], list[float]] = {}
    for judgement in judged:
        if not judgement.right:
            costs.setdefault((Matchup.of(judgement.position), judgement.move), []).append(judgement.cost)
    if not costs:
        return None
    matchup, move = max(costs, key=lambda mistake: sum(costs[mistake]))
    return Habit(matchup, move, len(costs[matchup, move]))


def best_first(found: Odds) -> list[Move]:
    """The moves, by falling expected gain."""
    return sorted(found.ev, key=found.ev.__getitem__, reverse=True)


def chances_in_100(found: Odds) -> tuple[dict[Move, WinDrawLose], int]:
    """The wins, draws and losses of each move in 100 hands, best first, and how many decimals they have.

    There are just enough decimals for the best move to show the most wins minus losses.
    """
    for decimals in range(_MOST_DECIMALS + 1):
        shares = {move: _shares(found.win_draw_lose[move], 100 * 10**decimals) for move in best_first(found)}
        best, *others = (wins - losses for wins, _, losses in shares.values())
        if all(best > other for other in others):
            break
    unit = 10**decimals
    return {
        move: (win / unit, draw / unit, lose / unit) for move, (win, draw, lose) in shares.items()
    }, decimals


def gains_in_100(found: Odds) -> tuple[dict[Move, float], int]:
    """Each move's gain on a bet of 100, best first, and the decimals needed to tell the best apart."""
    for decimals in range(_MOST_DECIMALS + 1):
        gains = {move: round(100 * found.ev[move], decimals) for move in best_first(found)}
        best, *others = gains.values()
        if all(best > other for other in others):
            break
    return gains, decimals


def _shares(chances: WinDrawLose, whole: int) -> list[int]:
    """The chances out of `whole`, rounded so that they still add up to it."""
    shares = [int(whole * chance) for chance in chances]
    by_remainder = sorted(range(3), key=lambda which: shares[which] - whole * chances[which])
    for which in by_remainder[: whole - sum(shares)]:
        shares[which] += 1
    return shares
