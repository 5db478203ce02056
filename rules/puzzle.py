"""The daily puzzle's positions, which follow from the date and the odds alone.

Each day takes the next group of situations, shuffles it, and asks the first that fit `_LEADS`.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import inf
from typing import NamedTuple

from rules.cards import CARD_OF_VALUE
from rules.moves import Move, Position
from rules.odds import odds
from rules.ruleset import CASINO
from rules.situations import Dice, Situation, deal, worth_asking

# For each question, the least and the most by which its best move leads the next best, in bets.
_LEADS = ((0.15, inf), (0.09, 0.15), (0.055, 0.09), (0.03, 0.055), (0.005, 0.03))
QUESTIONS = len(_LEADS)
# The situations are divided into this many groups, which the days use in turn. So nothing comes back
# within 14 days, and no day needs to know what another day chose.
_GROUPS = 15


class _Question(NamedTuple):
    situation: Situation
    answer: Move
    lead: float


def positions(day: int) -> tuple[Position, ...]:
    """The positions of a day, counted from 1970-01-01 UTC, with the easiest first."""
    dice = Dice(f"puzzle {day}")
    questions = _complete((), dice.by_weight(_groups()[day % _GROUPS]))
    # The search is exhaustive, so if a group makes a puzzle in one order, it does in all. The tests try each.
    assert questions is not None
    return tuple(deal(CASINO, question.situation, dice) for question in questions)


@cache
def _groups() -> list[list[Situation]]:
    # Sorted before it is divided, so that each group gets its share of every kind and size of hand.
    situations = sorted(Dice("lots").shuffled(worth_asking()), key=lambda s: (len(s.values), s.holding))
    return [situations[group::_GROUPS] for group in range(_GROUPS)]


def _complete(chosen: tuple[_Question, ...], candidates: Sequence[Situation]) -> tuple[_Question, ...] | None:
    """Fills the puzzle from the earliest candidates that fit. The hardest are rarest, so they go first."""
    if len(chosen) == QUESTIONS:
        return chosen
    least, most = _LEADS[-1 - len(chosen)]
    for question in map(_question, candidates):
        more = (question, *chosen)
        if least <= question.lead < most and _is_varied(more) and (whole := _complete(more, candidates)):
            return whole
    return None


def _is_varied(questions: Sequence[_Question]) -> bool:
    """Whether no row of the chart repeats, and no answer, up card or long hand comes more than twice."""
    situations = [question.situation for question in questions]
    return (
        len({(situation.holding, situation.total) for situation in situations}) == len(situations)
        and max(Counter(question.answer for question in questions).values()) <= 2
        and max(Counter(situation.up for situation in situations).values()) <= 2
        and sum(len(situation.values) > 2 for situation in situations) <= 2
    )


@cache
def _question(situation: Situation) -> _Question:
    cards = [CARD_OF_VALUE[value] for value in situation.values]
    found = odds(Position.of(CASINO, cards, CARD_OF_VALUE[situation.up]))
    best, next_best, *_ = sorted(found.ev.values(), reverse=True)
    return _Question(situation, found.best, best - next_best)
