import random
from dataclasses import replace

import pytest

from rules import CASINO, CLASSIC, Move, Position, practice
from rules.chart import INSURANCE, Cell, Holding
from rules.hand import count
from rules.moves import INSURANCE_MOVES
from rules.practice import Progress, Topic


def topic(hand, up, rules=CASINO):
    return Topic.of(Position.of(rules, hand, up))


def practise(progress, questions, right=lambda topic: True, casino=True):
    asked = []
    for _ in range(questions):
        asked.append(progress.next_topic(casino))
        progress.answer(asked[-1], right(asked[-1]))
    return asked


@pytest.mark.parametrize("misses", [0.1, 0.5, 0.9])
def test_a_miss_is_back_within_6_questions_but_not_at_once(misses):
    dice, progress, missed = random.Random(1), Progress(), []
    progress.add_mistakes([Topic(False, Cell(Holding.HARD, total, 7)) for total in range(12, 17)])
    asked = []
    for index in range(600):
        asked += practise(progress, 1, lambda _: dice.random() > misses)
        missed += [] if progress.run else [index]
    assert len(missed) > 30
    for index in missed[:-6]:
        assert asked[index + 1] != asked[index]
        assert asked[index] in asked[index + 2 : index + 7]


def test_gaps_grow_and_three_right_answers_running_end_a_lesson():
    progress = Progress()
    (missed,) = practise(progress, 1, lambda _: False)
    asked = practise(progress, 200)
    assert [index for index, one in enumerate(asked, 1) if one == missed] == [4, 17, 58]
    assert (progress.lessons, progress.run) == ([], 200)


def test_another_miss_starts_the_count_again():
    progress, sixteen = Progress(), topic("10C 6D", "7H")
    for right in (False, True, True, False, True, True):
        progress.answer(sixteen, right)
    assert (len(progress.lessons), progress.run) == (1, 2)
    progress.answer(sixteen, True)
    assert progress.lessons == []


def test_mistakes_from_elsewhere_come_first_each_in_its_own_game():
    progress, mistakes = Progress(), [topic("10C 6D", "7H", CLASSIC), topic("10C 6D", "7H")]
    progress.add_mistakes([*mistakes, mistakes[0]])
    assert len(progress.lessons) == 2
    assert practise(progress, 2) == mistakes


@pytest.mark.parametrize(("rules", "cells"), [(CASINO, 230), (CLASSIC, 120)])
def test_new_questions_go_through_the_chart_once_and_are_never_dull(rules, cells):
    asked = practise(Progress(), cells + 1, casino=rules.is_casino)
    assert len({one.cell for one in asked[:cells]}) == len({one.cell for one in asked}) == cells
    for seed, one in enumerate(asked):
        dealt = practice.position(rules, one, seed)
        total, soft = count(dealt.cards)
        assert Topic.of(dealt) == one
        assert total < 19
        assert soft or Move.SPLIT in dealt.moves or (9 if rules.double else 12) <= total <= 16


def test_a_mistake_on_a_dull_hand_is_not_kept():
    progress = Progress()
    dull = [topic("10C 9D", "7H"), topic("2C 3D", "7H"), topic("5C 6D", "7H", CLASSIC)]
    progress.add_mistakes(dull)
    progress.answer(dull[0], False)
    assert progress.lessons == []


def test_a_miss_of_the_second_choice_comes_back_as_a_long_hand():
    long = topic("AC 2D 5H", "4S")
    assert all(Topic.of(practice.position(CASINO, long, seed)) == long for seed in range(10))


def test_the_arguments_decide_the_position():
    rules, sixteen = replace(CASINO, decks=4, surrender=False), topic("10C 6D", "KH")
    dealt = practice.position(rules, sixteen, 1)
    assert dealt == practice.position(rules, sixteen, 1) != practice.position(rules, sixteen, 2)
    assert dealt == Position.of(rules, dealt.cards, dealt.up)


def test_insurance_can_be_practised():
    dealt = practice.position(CASINO, Topic(True, INSURANCE), 1)
    assert (dealt.up.rank, dealt.moves) == ("A", INSURANCE_MOVES)
