"""Spaced repetition over the chart's cells: a missed cell comes back until it is learnt."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import NamedTuple

from rules.cards import CARD_OF_VALUE
from rules.chart import INSURANCE, Cell, Holding
from rules.moves import INSURANCE_MOVES, Position
from rules.ruleset import CASINO, CLASSIC, Rules
from rules.situations import Dice, Situation, deal, worth_asking

# How many other questions come first: after a miss, after one right answer, and after two. The third ends it.
GAPS = (3, 12, 40)


class Topic(NamedTuple):
    """What a question is about."""

    casino: bool
    cell: Cell
    long: bool = False  # More than two cards, where the cell's second choice may be the answer.

    @staticmethod
    def of(position: Position) -> "Topic":
        return Topic(position.rules.is_casino, Cell.of(position), len(position.cards) > 2)

    @property
    def is_dull(self) -> bool:
        """Whether the move is too obvious to ask, as on a hard 19."""
        return self.cell not in _situations(self.casino)


@dataclass(slots=True)
class Lesson:
    """A cell that was missed, and is still to be learnt."""

    topic: Topic
    run: int = 0  # Right answers since the miss.
    due: int | None = None  # By `Progress.answered`. None if it was missed elsewhere, and not asked since.


@dataclass(slots=True)
class Progress:
    """One learner's practice. It is stored, so a new field needs a default."""

    lessons: list[Lesson] = field(default_factory=list)
    answered: int = 0
    run: int = 0  # Right answers in a row.
    place: int = 0  # How far the new questions have gone through the chart.

    def next_topic(self, casino: bool) -> Topic:
        """A lesson that is due, or else one not yet asked, or else a new cell of this game."""
        due = [lesson for lesson in self.lessons if lesson.due is not None and lesson.due <= self.answered]
        if due:
            # A miss goes first, so that however many are due, it is back soon.
            return min(due, key=lambda lesson: (lesson.run > 0, lesson.due)).topic
        unasked = (lesson.topic for lesson in self.lessons if lesson.due is None)
        return next(unasked, None) or _new_topic(casino, self._next_place(casino))

    def answer(self, topic: Topic, right: bool) -> None:
        """Counts an answer, and sets when its cell comes back."""
        place = self._next_place(topic.casino)
        if _new_topic(topic.casino, place).cell == topic.cell:
            self.place = place + 1
        self.answered += 1
        self.run = self.run + 1 if right else 0
        lesson = self._take(topic)
        if not right and not topic.is_dull:
            self.lessons.append(Lesson(topic, 0, self.answered + GAPS[0]))
        elif lesson and (run := lesson.run + 1) < len(GAPS):
            self.lessons.append(Lesson(lesson.topic, run, self.answered + GAPS[run]))

    def add_mistakes(self, topics: Sequence[Topic]) -> None:
        """Adds mistakes that were made outside the practice, to be asked in this order."""
        for topic in reversed(topics):
            if not topic.is_dull:
                lesson = self._take(topic)
                self.lessons.insert(0, Lesson(topic, due=lesson.due if lesson and not lesson.run else None))

    def _find(self, topic: Topic) -> Lesson | None:
        same = (one for one in self.lessons if one.topic.cell == topic.cell)
        return next((lesson for lesson in same if lesson.topic.casino == topic.casino), None)

    def _take(self, topic: Topic) -> Lesson | None:
        if lesson := self._find(topic):
            self.lessons.remove(lesson)
        return lesson

    def _next_place(self, casino: bool) -> int:
        """Passes over the cells that are lessons, since those have their own turns."""
        places = range(self.place, self.place + len(_order(casino, 0)))
        return next((place for place in places if not self._find(_new_topic(casino, place))), self.place)


def position(rules: Rules, topic: Topic, seed: int) -> Position:
    """Deals a hand for a topic that is not dull. The same arguments give the same position."""
    dice, situations = Dice(f"practice {seed}"), _situations(topic.casino)[topic.cell]
    fitting = [situation for situation in situations if (len(situation.values) > 2) == topic.long]
    dealt = deal(rules, dice.pick(fitting or situations), dice)
    return replace(dealt, moves=INSURANCE_MOVES) if topic.cell == INSURANCE else dealt


def _new_topic(casino: bool, place: int) -> Topic:
    lap, index = divmod(place, len(_order(casino, 0)))
    return _order(casino, lap)[index]


@lru_cache(maxsize=16)
def _order(casino: bool, lap: int) -> list[Topic]:
    """Each cell once, shuffled so that common hands tend to come early."""
    dice, found = Dice(f"lap {lap}"), dict[Cell, Topic]()
    cells = {s: cell for cell, same in _situations(casino).items() if cell != INSURANCE for s in same}
    for situation in dice.by_weight(s for s in cells if not _plainly_stands(cells[s])):
        found.setdefault(cells[situation], Topic(casino, cells[situation], len(situation.values) > 2))
    return list(found.values())


def _plainly_stands(cell: Cell) -> bool:
    """Nearly everyone stands on these, so they are asked only of someone who has missed them."""
    return cell.value >= {Holding.HARD: 17, Holding.SOFT: 19, Holding.PAIR: 10}[cell.holding]


@cache
def _situations(casino: bool) -> dict[Cell, list[Situation]]:
    """The situations of each cell that is not dull."""
    found: defaultdict[Cell, list[Situation]] = defaultdict(list)
    for situation in worth_asking():
        cards = [CARD_OF_VALUE[value] for value in situation.values]
        cell = Cell.of(Position.of(CASINO if casino else CLASSIC, cards, CARD_OF_VALUE[situation.up]))
        # With no doubling or splitting, there is nothing to decide on a hard total that cannot bust.
        if cell.holding is not Holding.HARD or (9 if casino else 12) <= cell.value <= 17:
            found[cell].append(situation)
        if casino and situation.up == INSURANCE.up and len(cards) == 2:
            found[INSURANCE].append(situation)
    return dict(found)
