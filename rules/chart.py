"""The strategy chart: the best move for each total and pair, computed from the odds."""

from collections import defaultdict
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import lru_cache
from itertools import groupby, product
from typing import NamedTuple

from rules.cards import CARD_OF_VALUE, Card
from rules.hand import BLACKJACK, count
from rules.moves import Move, Position
from rules.odds import chance_of_playing, odds
from rules.ruleset import Rules

UP_VALUES = (*range(2, 11), 1)  # The columns. The ace comes last, as in published charts.
UP_CARDS = tuple(CARD_OF_VALUE[value].rank for value in UP_VALUES)
LETTERS = {Move.HIT: "H", Move.STAND: "S", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}
NOT_ALWAYS_ALLOWED = (Move.DOUBLE, Move.SURRENDER)

ByUpCard = dict[str, Move]


class Holding(StrEnum):
    """The kind of hand, which says in which part of the chart to look."""

    HARD = auto()
    SOFT = auto()
    PAIR = auto()
    INSURANCE = auto()  # Any hand that is offered it. The chart never insures.


class Cell(NamedTuple):
    """A place in the chart, such as "soft 18 against a 9". An ace's value is 1."""

    holding: Holding
    value: int  # The total, or the value of one card of a pair.
    up: int

    @staticmethod
    def of(position: Position) -> "Cell":
        """Two equal cards count as a pair only if they may be split."""
        if Move.NO_INSURANCE in position.moves:
            return INSURANCE
        if Move.SPLIT in position.moves:
            return Cell(Holding.PAIR, position.cards[0].value, position.up.value)
        total, soft = count(position.cards)
        return Cell(Holding.SOFT if soft else Holding.HARD, total, position.up.value)


INSURANCE = Cell(Holding.INSURANCE, 0, 1)


class Choice(NamedTuple):
    """What a cell says: its move and, if that may not be allowed, its second choice."""

    move: Move
    second: Move | None = None

    @property
    def letters(self) -> str:
        """Such as "H", or "Ds" for Double or else Stand."""
        return LETTERS[self.move] + (LETTERS[self.second].lower() if self.second else "")


Part = dict[int, tuple[Choice, ...]]  # Each row's choices, in the order of `UP_VALUES`.


@dataclass(frozen=True, slots=True, kw_only=True)
class Chart:
    """The best move by total or rank, lowest first, and then by up card: `hard["16"]["10"]`.

    Where the rules have no splitting, `pairs` is empty, and a pair counts towards its total.
    """

    hard: dict[str, ByUpCard]
    soft: dict[str, ByUpCard]
    pairs: dict[str, ByUpCard]


def chart(rules: Rules) -> Chart:
    """The chart for these rules. With splitting, the first call takes a second or two."""
    found = parts(rules)

    def first_choices(holding: Holding) -> dict[str, ByUpCard]:
        return {
            row_name(holding, value): {up: choice.move for up, choice in zip(UP_CARDS, row, strict=True)}
            for value, row in found.get(holding, {}).items()
        }

    return Chart(
        hard=first_choices(Holding.HARD), soft=first_choices(Holding.SOFT), pairs=first_choices(Holding.PAIR)
    )


def parts(rules: Rules) -> dict[Holding, Part]:
    """The hard totals, the soft totals and any pairs, with their second choices."""
    rows = {Holding.HARD: tuple(range(4, BLACKJACK)), Holding.SOFT: tuple(range(12, BLACKJACK))}
    if rules.max_hands > 1:
        # The only soft 12 is a pair of aces.
        rows |= {Holding.SOFT: tuple(range(13, BLACKJACK)), Holding.PAIR: UP_VALUES}
    return {
        holding: {
            value: tuple(choice(rules, Cell(holding, value, up)) for up in UP_VALUES) for value in values
        }
        for holding, values in rows.items()
    }


def alike_rows(part: Part) -> list[list[int]]:
    """The rows, with neighbours that say the same grouped together."""
    return [list(values) for _, values in groupby(part, key=part.__getitem__)]


def choices_in(found: dict[Holding, Part]) -> list[Choice]:
    """Each choice that these parts hold, in the order for a key."""
    used = {choice for part in found.values() for row in part.values() for choice in row}
    return sorted(used, key=lambda c: (c.second is not None, list(Move).index(c.move), c.letters))


def row_name(holding: Holding, value: int) -> str:
    """The total, or the rank of a pair."""
    return CARD_OF_VALUE[value].rank if holding is Holding.PAIR else str(value)


def choice(rules: Rules, cell: Cell) -> Choice:
    """What one cell says. This is quicker than working out the whole chart."""
    best, *others = _best_first(rules, cell)
    if best not in NOT_ALWAYS_ALLOWED:
        return Choice(best)
    return Choice(best, next(move for move in others if move not in NOT_ALWAYS_ALLOWED))


def chart_move(position: Position) -> Move:
    """The move of the position's cell or, where that is not allowed, the cell's second choice."""
    if len(position.moves) == 1:
        return position.moves[0]
    return next(move for move in _best_first(position.rules, Cell.of(position)) if move in position.moves)


# The rules that servers can choose make about 7,700 cells.
@lru_cache(maxsize=8192)
def _best_first(rules: Rules, cell: Cell) -> tuple[Move, ...]:
    """The moves by their gain over the cell's two-card hands. A likelier hand counts for more."""
    if cell == INSURANCE:
        return (Move.NO_INSURANCE,)
    played = rules if cell.holding is Holding.PAIR else replace(rules, max_hands=1)
    gains: defaultdict[Move, float] = defaultdict(float)
    for hand in _hands(rules, cell):
        position = Position.of(played, hand, CARD_OF_VALUE[cell.up])
        chance = chance_of_playing(position)
        for move, ev in odds(position).ev.items():
            gains[move] += chance * ev
    return tuple(sorted(gains, key=gains.__getitem__, reverse=True))


def _hands(rules: Rules, cell: Cell) -> list[tuple[Card, ...]]:
    if cell.holding is Holding.PAIR:
        return [(CARD_OF_VALUE[cell.value],) * 2]
    total = cell.value, cell.holding is Holding.SOFT
    hands = [hand for hand in product(CARD_OF_VALUE.values(), repeat=2) if count(hand) == total]
    if rules.max_hands == 1:
        return hands
    # Pairs have their own rows. Only a pair makes hard 4, hard 20 or soft 12, so those are the pair, unsplit.
    return [hand for hand in hands if hand[0] != hand[1]] or hands
