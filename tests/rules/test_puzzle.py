import os
import subprocess
import sys
from collections import Counter
from datetime import date
from pathlib import Path

import pytest

from rules import CASINO, Position
from rules.cards import PACK
from rules.odds import odds
from rules.puzzle import QUESTIONS, positions

FIRST = (date(2026, 12, 1) - date(1970, 1, 1)).days
POINTS = {"A": 1, "J": 10, "Q": 10, "K": 10} | {str(number): number for number in range(2, 11)}


@pytest.fixture(scope="module")
def days():
    """Two years of puzzles, and some from days far away."""
    return {day: positions(day) for day in [-1, 0, 1, *range(FIRST, FIRST + 731), 10**9]}


@pytest.fixture(scope="module")
def asked(days):
    return [position for puzzle in days.values() for position in puzzle]


def points(position):
    return sorted(POINTS[card.rank] for card in position.cards)


def answer(position):
    ev = odds(position).ev
    return max(ev, key=ev.get)


def lead(position):
    ev = sorted(odds(position).ev.values())
    return ev[-1] - ev[-2]


def test_five_positions_under_the_default_casino_rules(days, asked):
    assert {len(puzzle) for puzzle in days.values()} == {QUESTIONS} == {5}
    for position in asked:
        assert position == Position.of(CASINO, position.cards, position.up)


def test_the_answer_is_clear_and_its_lead_shrinks_from_first_to_fifth(days):
    for puzzle in days.values():
        leads = [lead(position) for position in puzzle]
        assert leads == sorted(leads, reverse=True)
        assert leads[0] >= 0.1
        assert 0.005 <= leads[4] <= 0.03


def test_each_day_has_three_different_answers(days):
    assert min(len(set(map(answer, puzzle))) for puzzle in days.values()) >= 3


def test_no_position_comes_twice_in_14_days(days):
    last_seen = {}
    for day, puzzle in days.items():
        for position in puzzle:
            key = (*points(position), POINTS[position.up.rank])
            assert day - last_seen.get(key, day - 15) > 14
            last_seen[key] = day
    assert len(last_seen) > 800


def test_no_position_is_dull_or_21(asked):
    for position in asked:
        values = points(position)
        if len(values) == 2 and values[0] == values[1]:
            continue
        if 1 in values and sum(values) <= 11:
            assert sum(values) + 10 < 21
        else:
            assert 8 < sum(values) < 18


def test_the_cards_look_dealt(asked):
    assert {card for position in asked for card in position.cards} == set(PACK)
    assert {position.up for position in asked} == set(PACK)
    sizes = Counter(len(position.cards) for position in asked)
    assert set(sizes) == {2, 3, 4}
    assert 0.6 < sizes[2] / len(asked) < 0.85


def test_the_answers_follow_no_pattern(days):
    patterns = Counter(tuple(map(answer, puzzle)) for puzzle in days.values())
    assert max(patterns.values()) < 0.05 * len(days)
    assert len({move for pattern in patterns for move in pattern}) == 5
    for answers in zip(*patterns.elements(), strict=True):
        assert max(Counter(answers).values()) < 0.6 * len(days)


def test_a_days_puzzle_is_the_one_that_the_release_asked():
    asked = [" ".join(card.short for card in (*position.cards, position.up)) for position in positions(20700)]
    assert asked == ["7♥ 7♣ A♦ 6♥", "7♣ J♣ 8♦", "A♦ 7♠ 9♥", "7♦ 7♥ A♠", "A♦ 3♠ 5♦"]


def test_another_process_gets_the_same_puzzle(days):
    code = f"from rules.puzzle import positions; print(ascii(positions({FIRST + 100})))"
    printed = subprocess.check_output(
        [sys.executable, "-c", code],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": "7"},
        text=True,
    )
    assert printed.strip() == ascii(days[FIRST + 100])
