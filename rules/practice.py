"""Spaced repetition over the chart's cells: a missed cell comes back until it is learnt."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import NamedTuple

from rules.advice import Judgement
from rules.cards import CARD_OF_VALUE
from rules.chart import INSURANCE, Cell, Holding, choice
from rules.hand import count
from rules.moves import INSURANCE_MOVES, Position
from rules.ruleset import CASINO, CLASSIC, Rules
from rules.situations import Dice, Situation, deal, with_a_choice, worth_asking

# How many other questions may come first: after a miss, after one right answer, and after two. The third
# ends the lesson. Each gap is drawn from its range, so that the answers cannot be learnt by their order.
GAPS = (range(1, 6), range(10, 15), range(36, 45))
# While this many misses wait for their turn, nothing else is asked. More would fill every turn that a miss
# may have, and they would then come round in a fixed order.
MOST_MISSES_WAITING = 4
SOFT = "soft"  # The one term of a question that is not a move.

# Only a pair makes these totals, so the casino game has no other hand with which to ask them.
_PAIR_OF_TOTAL = {(Holding.HARD, 4): 2, (Holding.SOFT, 12): 1}


class Topic(NamedTuple):
    """What a question is about."""

    casino: bool
    cell: Cell
    long: bool = False  # More than two cards, where the cell's second choice may be the answer.

    @staticmethod
    def of(position: Position) -> "Topic":
        casino, cell = position.rules.is_casino, Cell.of(position)
        if casino and (pair := _PAIR_OF_TOTAL.get((cell.holding, cell.value))):
            cell = Cell(Holding.PAIR, pair, cell.up)
        return Topic(casino, cell, len(position.cards) > 2)

    @staticmethod
    def of_mistake(mistake: Judgement) -> "Topic":
        """The topic whose answer is the move that should have been made. It computes odds.

        After a split, or with too few chips, that may be the cell's second choice even on two cards.
        """
        topic = Topic.of(mistake.position)
        needs_second = mistake.chart.move is choice(mistake.position.rules, topic.cell).second
        return topic._replace(long=topic.long or needs_second)

    @property
    def exists(self) -> bool:
        """Whether its game has such a hand. A topic that comes from a button may be anything."""
        return self.cell in _situations(self.casino)


@dataclass(slots=True)
class Lesson:
    """A cell that was missed, and is still to be learnt."""

    topic: Topic
    run: int = 0  # Right answers since the miss.
    due: int | None = None  # By `Progress.answered`. None if it was missed elsewhere, and not asked since.


@dataclass(slots=True)
class Progress:
    """One learner's practice. It is stored, so a new field needs a default."""

    lessons: list[Lesson] = field(default_factory=list)  # The one that was asked last is at the end.
    answered: int = 0
    run: int = 0  # Right answers in a row.
    place: int = 0  # How far the new questions have gone through the chart.
    terms_met: list[str] = field(default_factory=list)  # Those of the questions that they have answered.

    def lessons_in(self, casino: bool) -> list[Lesson]:
        """The lessons of one of the two games."""
        return [lesson for lesson in self.lessons if lesson.topic.casino == casino]

    def next_topic(self, casino: bool) -> Topic:
        """In one game: a miss that is due, any other lesson that is, one not yet asked, or a new cell."""
        lessons = self.lessons_in(casino)
        asked = [lesson for lesson in lessons if lesson.due is not None]
        due = [lesson for lesson in asked if (lesson.due or 0) <= self.answered]
        misses = [lesson for lesson in asked if not lesson.run]
        if len(misses) >= MOST_MISSES_WAITING:
            due = misses[:-1]  # The latest miss is never asked again at once.
        if due:
            return min(due, key=lambda lesson: (lesson.run > 0, lesson.due)).topic
        unasked = (lesson.topic for lesson in lessons if lesson.due is None)
        return next(unasked, None) or _new_topic(casino, self._next_place(casino))

    def answer(self, topic: Topic, right: bool) -> None:
        """Counts an answer, and sets when its cell comes back."""
        place = self._next_place(topic.casino)
        if _new_topic(topic.casino, place).cell == topic.cell:
            self.place = place + 1
        self.answered += 1
        self.run = self.run + 1 if right else 0
        lesson = self._take(topic)
        if not right:
            self._schedule(topic, run=0)
        elif lesson and lesson.run + 1 < len(GAPS):
            self._schedule(lesson.topic, lesson.run + 1)

    def meet_terms(self, position: Position) -> None:
        """Notes that the learner has read what this question's terms mean."""
        self.terms_met = sorted({*self.terms_met, *terms_of(position)})

    def add_mistakes(self, topics: Sequence[Topic]) -> None:
        """Adds mistakes that were made outside the practice, to be asked in this order."""
        for topic in reversed(topics):
            lesson = self._take(topic)
            self.lessons.insert(0, Lesson(topic, due=lesson.due if lesson and not lesson.run else None))

    def _schedule(self, topic: Topic, run: int) -> None:
        """Gives the lesson a turn that no other at its stage has. The latest turn is always free."""
        taken = {lesson.due for lesson in self.lessons if lesson.run == run}
        free = [self.answered + gap for gap in GAPS[run] if self.answered + gap not in taken]
        self.lessons.append(Lesson(topic, run, Dice(f"gap {self.answered}").shuffled(free)[0]))

    def _find(self, topic: Topic) -> Lesson | None:
        return next((one for one in self.lessons_in(topic.casino) if one.topic.cell == topic.cell), None)

    def _take(self, topic: Topic) -> Lesson | None:
        if lesson := self._find(topic):
            self.lessons.remove(lesson)
        return lesson

    def _next_place(self, casino: bool) -> int:
        """Passes over the cells that are lessons, since those have their own turns."""
        places = range(self.place, self.place + len(_order(casino, 0)))
        return next((place for place in places if not self._find(_new_topic(casino, place))), self.place)


def terms_of(position: Position) -> set[str]:
    """What a question about this position may have to explain: its moves, and the word "soft"."""
    says_soft = count(position.cards)[1] or position.rules.hit_soft_17
    return {*position.moves, SOFT} if says_soft else set(position.moves)


def position(rules: Rules, topic: Topic, seed: int) -> Position:
    """Deals a hand for a topic that exists. The same arguments give the same position."""
    dice, situations = Dice(f"practice {seed}"), _situations(topic.casino)[topic.cell]
    fitting = [situation for situation in situations if (len(situation.values) > 2) == topic.long]
    dealt = deal(rules, dice.pick(fitting or situations), dice)
    return replace(dealt, moves=INSURANCE_MOVES) if topic.cell == INSURANCE else dealt


def _new_topic(casino: bool, place: int) -> Topic:
    lap, index = divmod(place, len(_order(casino, 0)))
    return _order(casino, lap)[index]


@lru_cache(maxsize=16)
def _order(casino: bool, lap: int) -> list[Topic]:
    """Each cell that is not dull, once, shuffled so that common hands tend to come early."""
    dice, found, worthwhile = Dice(f"lap {lap}"), dict[Cell, Topic](), set(worth_asking())
    cells = {
        situation: cell
        for cell, situations in _situations(casino).items()
        for situation in situations
        if situation in worthwhile and not _is_dull(casino, cell)
    }
    for situation in dice.by_weight(cells):
        found.setdefault(cells[situation], Topic(casino, cells[situation], len(situation.values) > 2))
    return list(found.values())


def _is_dull(casino: bool, cell: Cell) -> bool:
    """Nearly everyone gets these right, so they are asked only of someone who has missed them."""
    match cell.holding:
        case Holding.HARD:
            # With no doubling, there is nothing to decide on a hard total that cannot bust.
            return not (9 if casino else 12) <= cell.value <= 16
        case Holding.SOFT:
            return cell.value >= 19
        case Holding.PAIR:
            return cell.value == 10
        case Holding.INSURANCE:
            return True


@cache
def _situations(casino: bool) -> dict[Cell, list[Situation]]:
    """The situations of each of the game's cells."""
    found: defaultdict[Cell, list[Situation]] = defaultdict(list)
    for situation in with_a_choice():
        cards = [CARD_OF_VALUE[value] for value in situation.values]
        cell = Cell.of(Position.of(CASINO if casino else CLASSIC, cards, CARD_OF_VALUE[situation.up]))
        found[cell].append(situation)
        if casino and situation.up == INSURANCE.up and len(cards) == 2:
            found[INSURANCE].append(situation)
    return dict(found)
