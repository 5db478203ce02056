import random
from dataclasses import replace
from itertools import combinations_with_replacement, pairwise, product

import pytest

from rules import CASINO, CLASSIC, Move, Position, practice
from rules.advice import judge
from rules.cards import CARD_OF_VALUE
from rules.chart import INSURANCE, Cell, Holding, chart_move
from rules.hand import count, total
from rules.moves import INSURANCE_MOVES
from rules.practice import GAPS, Progress, Topic


def topic(hand, up, rules=CASINO):
    return Topic.of(Position.of(rules, hand, up))


def practise(progress, questions, right=lambda topic: True, casino=True):
    asked = []
    for _ in range(questions):
        asked.append(progress.next_topic(casino))
        progress.answer(asked[-1], right(asked[-1]))
    return asked


@pytest.mark.parametrize("misses", [0.1, 0.5, 0.9, 1])
def test_a_miss_is_back_within_6_questions_but_not_at_once(misses):
    dice, progress, missed = random.Random(1), Progress(), []
    progress.add_mistakes([Topic(False, Cell(Holding.HARD, held, 7)) for held in range(12, 17)])
    asked = []
    for index in range(600):
        asked += practise(progress, 1, lambda _: dice.random() > misses, casino=False)
        missed += [] if progress.run else [index]
    assert len(missed) > 30
    for index in missed[:-6]:
        assert asked[index + 1] != asked[index]
        assert asked[index] in asked[index + 2 : index + 7]


def test_missed_hands_come_back_in_a_changing_order():
    asked = practise(Progress(), 200, lambda _: False)[20:]
    for one in set(asked):
        assert len({after for before, after in pairwise(asked) if before == one}) >= 3


def test_gaps_grow_and_three_right_answers_running_end_a_lesson():
    progress = Progress()
    (missed,) = practise(progress, 1, lambda _: False)
    asked = practise(progress, 200)
    turns = [-1, *(index for index, one in enumerate(asked) if one == missed)]
    gaps = [later - earlier - 1 for earlier, later in pairwise(turns)]
    assert all(gap in allowed for gap, allowed in zip(gaps, GAPS, strict=True))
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
    assert [*practise(progress, 1, casino=False), *practise(progress, 1)] == mistakes


@pytest.mark.parametrize(("rules", "cells"), [(CASINO, 230), (CLASSIC, 120)])
def test_new_questions_go_through_the_chart_once_and_are_never_dull(rules, cells):
    asked = practise(Progress(), cells + 1, casino=rules.is_casino)
    assert len({one.cell for one in asked[:cells]}) == len({one.cell for one in asked}) == cells
    for seed, one in enumerate(asked):
        dealt = practice.position(rules, one, seed)
        held, soft = count(dealt.cards)
        assert Topic.of(dealt) == one
        assert held < 19
        assert soft or Move.SPLIT in dealt.moves or (9 if rules.double else 12) <= held <= 16


@pytest.mark.parametrize("rules", [CLASSIC, CASINO], ids=["classic", "casino"])
def test_no_mistake_is_too_dull_to_ask(rules):
    hands = [hand for size in (2, 3) for hand in combinations_with_replacement(CARD_OF_VALUE.values(), size)]
    met = [Position.of(rules, hand, up) for hand, up in product(hands, ("AH", "6H")) if total(hand) < 21]
    for missed in {Topic.of(position) for position in met}:
        progress = Progress()
        progress.add_mistakes([missed])
        asked = practice.position(rules, progress.next_topic(missed.casino), 1)
        assert Topic.of(asked) == missed


@pytest.mark.parametrize("pair", ["AC AD", "2C 2D"])
def test_a_pair_that_could_not_be_split_is_asked_as_that_pair(pair):
    all_in = replace(Position.of(CASINO, pair, "6H"), moves=(Move.HIT, Move.STAND))
    assert Topic.of_mistake(judge(all_in, Move.STAND)) == topic(pair, "6H")


def test_a_mistake_after_a_split_is_asked_with_the_same_right_move():
    no_surrender = replace(
        Position.of(CASINO, "9C 7D", "KH"), moves=(Move.HIT, Move.STAND, Move.DOUBLE), hands=2
    )
    asked = practice.position(CASINO, Topic.of_mistake(judge(no_surrender, Move.DOUBLE)), 1)
    assert (Cell.of(asked), chart_move(asked)) == (Cell.of(no_surrender), Move.HIT)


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
