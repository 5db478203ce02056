import itertools
import re
from dataclasses import replace

import pytest

from bot.chat.messages.advice import hint_message, lesson
from bot.terminal.hint import hint_lines
from rules import CASINO, CLASSIC, Card, Move, Position, advice
from rules.hand import total
from rules.round import Decision
from tests.hands import cards

SPADES = cards("AS 2S 3S 4S 5S 6S 7S 8S 9S 10S")


def position(held, up, rules=CLASSIC):
    return Position.of(rules, cards(held), Card.parse(up))


def hint(spot):
    return hint_message(spot).parts[0].splitlines()


def figures(line):
    return [float(figure) for figure in re.findall(r"-?[\d.]*\d", line.replace("−", "-"))]


def test_a_classic_hint_names_its_position_first():
    assert hint(position("10S 6H", "KD")) == [
        "16 against a 10 · **Best move: Hit**",
        "**Hit** wins 20, draws 6, loses 74",
        "**Stand** wins 21, draws 0, loses 79",
        "-# In 100 hands. The best move has the most wins minus losses.",
    ]


def test_a_casino_hint_has_one_short_line_for_each_move():
    assert hint(position("8S 8H", "KD", CASINO))[:6] == [
        "Two 8s against a 10 · **Best move: Split**",
        "**Split** −47",
        "**Surrender** −50",
        "**Hit** −54",
        "**Stand** −54",
        "**Double** −107",
    ]


@pytest.mark.parametrize(("held", "up"), [("4S 6H", "KD"), ("AS 2H", "KD")])
def test_no_word_clashes_with_hard_and_soft_totals(held, up):
    spot = position(held, up)
    assert "hard" not in " ".join([*hint(spot), *hint_lines(spot)])


def test_a_casino_lesson_is_in_chips():
    (judged,) = advice.judge([Decision(0, position("5S 6H", "KD", CASINO), Move.HIT)])
    assert lesson(judged) == "On a bet of 100 chips, Double is worth 6 more than Hit, on average."


def test_insurance_is_explained_by_the_chance_of_a_blackjack():
    asked = replace(position("AS KH", "AD", CASINO), moves=(Move.INSURE, Move.NO_INSURANCE))
    (judged,) = advice.judge([Decision(0, asked, Move.INSURE)])
    assert hint(asked) == ["Blackjack against an ace · **Best move: No insurance**", lesson(judged)]
    assert "blackjack in 31 of 100 hands" in lesson(judged)


def three_card_positions(rules):
    for held, up in itertools.product(itertools.combinations_with_replacement(SPADES, 3), SPADES):
        if total(held) < 21:
            yield Position.of(rules, held, up)


@pytest.mark.parametrize("rules", [CLASSIC, replace(CLASSIC, naturals=True)])
def test_classic_figures_add_up_and_never_contradict_the_verdict(rules):
    for spot in three_card_positions(rules):
        best, other = map(figures, hint(spot)[1:3])
        assert sum(best) == pytest.approx(100) == sum(other)
        assert round(best[0] - best[2], 9) > round(other[0] - other[2], 9)
        assert [figures(line) for line in hint_lines(spot)[2:4]] == [best, other]
        (wrong,) = [j for j in advice.judge(Decision(0, spot, move) for move in spot.moves) if not j.right]
        assert figures(lesson(wrong))[1] > 0


def test_casino_figures_never_contradict_the_verdict():
    for spot in three_card_positions(CASINO):
        (best,), (other,) = map(figures, hint(spot)[1:3])
        assert best > other
