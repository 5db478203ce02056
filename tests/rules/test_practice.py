from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from rules import CASINO, Move, Position, practice
from rules.hand import count
from rules.situations import Situation
from tests.hands import cards

SEEDS = range(300)


def position(hand, up):
    return Position.of(CASINO, cards(hand), *cards(up))


def practised(missed=(), rules=CASINO, seeds=SEEDS):
    return [practice.position(rules, seed, missed) for seed in seeds]


@cache
def with_no_mistakes():
    return practised()


def like(position, totals, ups, soft=False, pair=False):
    total, is_soft = count(position.cards)
    same_kind = is_soft == soft and (Move.SPLIT in position.moves) == pair
    return same_kind and total in totals and position.up.value in ups


def test_the_arguments_decide_the_position():
    missed = [position("10C 6D", "7H")]
    assert practised(missed, seeds=range(20)) == practised(missed, seeds=range(20))


def test_positions_follow_the_rules_given():
    rules = replace(CASINO, decks=4, surrender=False)
    for found in practised([position("10C 6D", "KH")], rules, range(50)):
        assert found == Position.of(rules, found.cards, found.up)


@pytest.mark.parametrize(
    ("hand", "up", "cells"),
    [
        ("10C 6D", "7H", {"totals": (15, 16, 17), "ups": (6, 7, 8)}),
        ("AC 7D", "AH", {"totals": (17, 18, 19), "ups": (10, 1), "soft": True}),
        ("9C 9D", "2H", {"totals": (16, 18, 20), "ups": (2, 3), "pair": True}),
    ],
)
def test_a_mistake_and_its_neighbours_come_up_more_often_but_do_not_take_over(hand, up, cells):
    usually = sum(like(found, **cells) for found in with_no_mistakes())
    after = practised([position(hand, up)] * 20)
    assert 3 * usually < sum(like(found, **cells) for found in after) < len(SEEDS) / 2
    assert max(Counter(map(Situation.of, after)).values()) < len(SEEDS) / 10


def test_every_mistake_is_revised():
    after = practised([position("10C 2D", "3H"), position("AC 7D", "9H")])
    assert sum(like(found, (11, 12, 13), (2, 3, 4)) for found in after) > len(SEEDS) / 8
    assert sum(like(found, (17, 18, 19), (8, 9, 10), soft=True) for found in after) > len(SEEDS) / 8


def test_a_mistake_on_a_dull_hand_brings_no_dull_hand():
    for found in practised([position("10C 9D", "7H"), position("2C 3D", "7H"), position("AC KD", "7H")]):
        total, soft = count(found.cards)
        assert total < 21
        assert soft or Move.SPLIT in found.moves or 8 < total < 18
