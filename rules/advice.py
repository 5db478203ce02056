"""Exact odds, made into what a player can be told: verdicts on their moves, and rounded figures."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.chart import Cell, chart_move
from rules.moves import MOVES, Move, Position, objection
from rules.odds import Odds, WinDrawLose, odds

# Two expected values that are closer than this differ only by floating-point error.
_TIE = 1e-9
_MOST_DECIMALS = 6
# Rounding changes the best move's lead over the next by less than this many units of the last digit.
_ROUNDING = 3


@dataclass(frozen=True, slots=True)
class Judgement:
    """A move beside the odds of its position. `chart` and `is_mistake` may compute more odds, slowly."""

    position: Position
    move: Move
    odds: Odds

    @property
    def cost(self) -> float:
        """What the move gave up against the best one, in bets."""
        return self.odds.ev[self.odds.best] - self.odds.ev[self.move]

    @property
    def is_best(self) -> bool:
        """Whether no other move was better for these very cards."""
        return self.cost < _TIE

    @property
    def chart(self) -> "Judgement":
        """The chart's move in the same position. It goes by the total, so it is not always the best."""
        return Judgement(self.position, chart_move(self.position), self.odds)

    @property
    def is_mistake(self) -> bool:
        """Whether the move was worse than the chart's."""
        return not self.is_best and self.cost > self.chart.cost + _TIE


def judge(position: Position, move: Move) -> Judgement:
    """Sets the move beside its odds."""
    return Judgement(position, move, odds(position))


def with_enough_chips(position: Position) -> Position:
    """The position with any Double or Split that its player could not pay for."""
    if Move.NO_INSURANCE in position.moves:
        return position
    rules, cards, hands = position.rules, position.cards, position.hands
    return replace(position, moves=tuple(move for move in MOVES if not objection(move, rules, cards, hands)))


def unaffordable_chart_move(position: Position) -> Move | None:
    """The chart's move, if the player has too few chips for it."""
    move = chart_move(with_enough_chips(position))
    return None if move in position.moves else move


class Habit(NamedTuple):
    """One mistake, and how often it was made in the same game and cell."""

    latest: Judgement
    times: int
    cost: float  # In bets, against the chart, over all those times.


def habits(judged: Iterable[Judgement]) -> list[Habit]:
    """The mistakes, costliest first. Those that were made at least twice come before the rest."""
    alike: defaultdict[tuple[bool, Cell, Move, Move], list[Judgement]] = defaultdict(list)
    for one in judged:
        if one.is_mistake:
            alike[one.position.rules.is_casino, Cell.of(one.position), one.move, one.chart.move].append(one)
    found = [
        Habit(made[-1], len(made), sum(one.cost - one.chart.cost for one in made)) for made in alike.values()
    ]
    return sorted(found, key=lambda habit: (habit.times > 1, habit.cost), reverse=True)


def best_first(found: Odds) -> list[Move]:
    """The moves, by falling expected gain."""
    return sorted(found.ev, key=found.ev.__getitem__, reverse=True)


def decimals(found: Odds) -> int:
    """How many decimals figures in 100 need, so that the best move still leads once they are rounded."""
    best, *others = sorted(found.ev.values(), reverse=True)
    lead = 100 * (best - others[0]) if others else _ROUNDING
    return next((n for n in range(_MOST_DECIMALS) if lead * 10**n >= _ROUNDING), _MOST_DECIMALS)


def chances_in_100(found: Odds) -> dict[Move, WinDrawLose]:
    """The wins, draws and losses of each move in 100 hands, best first, rounded to add up to 100."""
    unit = 10 ** decimals(found)
    shares = {move: _shares(found.win_draw_lose[move], 100 * unit) for move in best_first(found)}
    return {move: (win / unit, draw / unit, lose / unit) for move, (win, draw, lose) in shares.items()}


def gains_in_100(found: Odds) -> dict[Move, float]:
    """Each move's gain on a bet of 100, best first, rounded."""
    return {move: round(100 * found.ev[move], decimals(found)) for move in best_first(found)}


def shortfall_in_100(judged: Judgement) -> float:
    """How far the move is behind the best: in chips in the casino game, or else in wins minus losses.

    It is worked out from the rounded figures, so that it agrees with a hint that shows them.
    """
    if judged.position.rules.is_casino:
        gains = gains_in_100(judged.odds)
    else:
        gains = {move: wins - losses for move, (wins, _, losses) in chances_in_100(judged.odds).items()}
    return gains[judged.odds.best] - gains[judged.move]


def _shares(chances: WinDrawLose, whole: int) -> list[int]:
    """The chances out of `whole`, rounded so that they still add up to it."""
    shares = [int(whole * chance) for chance in chances]
    by_remainder = sorted(range(3), key=lambda which: shares[which] - whole * chances[which])
    for which in by_remainder[: whole - sum(shares)]:
        shares[which] += 1
    return shares
