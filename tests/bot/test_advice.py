import itertools
import re
from dataclasses import replace

import pytest

from bot import advice
from rules import CASINO, CLASSIC, Card, Move, Position
from rules.round import Decision
from tests.hands import cards

SPADES = cards("AS 2S 3S 4S 5S 6S 7S 8S 9S 10S")


def position(held, up, rules=CLASSIC):
    return Position.of(rules, cards(held), Card.parse(up))


def test_a_classic_hint():
    assert advice.hint(position("10S 6H", "KD")) == [
        "Best move: Hit",
        "In 100 hands of 16 against a 10:",
        "Hit: wins 20, draws 6, loses 74",
        "Stand: wins 21, draws 0, loses 79",
        "This is a hard spot. Hitting loses least in the long run.",
    ]


def test_a_casino_lesson_is_in_chips():
    (judged,) = advice.judge([Decision(0, position("5S 6H", "KD", CASINO), Move.HIT)])
    assert (
        advice.lesson(judged)
        == "Doubling 11 against a 10 is worth 6 more chips in every 100 bet than hitting."
    )


def test_a_casino_hint_names_a_pair_and_ranks_the_moves():
    assert advice.hint(position("8S 8H", "KD", CASINO))[1:5] == [
        "In 100 hands of two 8s against a 10, betting 1 chip a hand, you end up with:",
        "Split: 47 chips less",
        "Surrender: 50 chips less",
        "Hit: 54 chips less (wins 20, draws 6, loses 74)",
    ]


def test_insurance_is_explained_by_the_chance_of_a_blackjack():
    asked = replace(position("AS KH", "AD", CASINO), moves=(Move.INSURE, Move.NO_INSURANCE))
    (judged,) = advice.judge([Decision(0, asked, Move.INSURE)])
    assert advice.situation(asked) == "blackjack against an ace"
    assert advice.hint(asked) == ["Best move: No insurance", advice.lesson(judged)]
    assert "blackjack 31 times in 100" in advice.lesson(judged)


@pytest.mark.parametrize("rules", [CLASSIC, replace(CLASSIC, naturals=True)])
def test_every_hint_adds_up_and_every_lesson_shows_a_gain(rules):
    for held, up in itertools.product(itertools.combinations(SPADES[1:], 2), SPADES):
        spot = Position.of(rules, held, up)
        for line in advice.hint(spot)[2:4]:
            assert sum(map(int, re.findall(r"\d+", line))) == 100
        (wrong,) = [j for j in advice.judge(Decision(0, spot, move) for move in spot.moves) if not j.right]
        found = wrong.odds.win_draw_lose
        wins, _, losses = (
            best - made for best, made in zip(found[wrong.odds.best], found[wrong.move], strict=True)
        )
        assert wins > 0 if " wins " in advice.lesson(wrong) else losses < 0
