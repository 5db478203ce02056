import itertools
import random
import re
from dataclasses import replace

import pytest

from bot.chat.art.cards import TEXT
from bot.chat.messages.advice import hint_message, lesson, review_message
from bot.chat.messages.practice import verdict_message
from bot.chat.messages.questions import Answer, question_text, verdict
from bot.chat.messages.stats import stats_message
from bot.games.advice import PlayedRound
from bot.games.rounds import deck_of
from bot.games.stats import Stats
from bot.store.queries.players import Tally
from bot.store.queries.rounds import SavedRound
from bot.terminal.hint import hint_lines
from rules import CASINO, CLASSIC, Card, Move, Position, Round, advice
from rules.chart import UP_VALUES, Holding, parts
from rules.hand import count, total
from rules.practice import Progress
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
        "In 100 hands like this:",
        "**Hit**: 20 won, 6 drawn, 74 lost",
        "**Stand**: 21 won, 0 drawn, 79 lost",
        "-# The best move has the most wins minus losses.",
    ]


def test_a_casino_hint_has_one_short_line_for_each_move():
    assert hint(position("8S 8H", "KD", CASINO)) == [
        "Two 8s against a 10 · **Best move: Split**",
        "Chips won or lost on a bet of 100, on average:",
        "**Split** −47.5",
        "**Surrender** −50.0",
        "**Hit** −53.5",
        "**Stand** −53.7",
        "**Double** −107.1",
    ]


@pytest.mark.parametrize(("held", "up"), [("4S 6H", "KD"), ("AS 2H", "KD")])
def test_no_word_clashes_with_hard_and_soft_totals(held, up):
    spot = position(held, up)
    assert "hard" not in " ".join([*hint(spot), *hint_lines(spot)])


def test_a_casino_lesson_is_in_chips():
    judged = advice.judge(position("5S 6H", "KD", CASINO), Move.HIT)
    assert lesson(judged) == "On a bet of 100 chips, Double is worth 6 more than Hit, on average."


def test_insurance_is_explained_by_the_chance_of_a_blackjack():
    asked = replace(position("AS KH", "AD", CASINO), moves=(Move.INSURE, Move.NO_INSURANCE))
    judged = advice.judge(asked, Move.INSURE)
    assert hint(asked) == ["The offer of insurance · **Best move: No insurance**", lesson(judged)]
    assert "In 100 hands like this, the dealer has blackjack 31 times" in lesson(judged)


@pytest.mark.parametrize(
    ("held", "too_dear"), [("AS AH", "Split"), ("5S 6S", "Double"), ("8S 8H", "Split"), ("KS QS", None)]
)
async def test_advice_says_when_the_chips_do_not_reach_the_charts_move(room, stack, held, too_dear):
    stack(held, dealer="6H KH", then="2C")
    hand = await room.slash(room.ada, "blackjack", bet=1_000)
    hinted = (await room.press(room.ada, hand, "Hint")).text
    review = (await room.press(room.ada, hand, "Stand", "Review")).text
    if too_dear:
        assert (
            hinted.splitlines()[1] == f"The chart says **{too_dear}**, but there are too few chips for that."
        )
        assert f"The chart's first choice is {too_dear}, but that was not allowed." in review
    else:
        assert "chart" not in hinted + review


def test_a_move_that_the_rules_forbid_is_not_blamed_on_the_chips():
    after_four_splits = replace(
        position("8S 8H", "6D", CASINO), moves=(Move.HIT, Move.STAND, Move.DOUBLE), hands=4
    )
    for spot in (after_four_splits, position("2S 3S 6S", "6D", CASINO), position("5S 6S", "6D")):
        assert "too few" not in " ".join(hint(spot))


def three_card_positions(rules):
    for held, up in itertools.product(itertools.combinations_with_replacement(SPADES, 3), SPADES):
        if total(held) < 21:
            yield Position.of(rules, held, up)


@pytest.mark.parametrize("rules", [CLASSIC, replace(CLASSIC, naturals=True)])
def test_classic_figures_add_up_and_never_contradict_the_verdict(rules):
    for spot in three_card_positions(rules):
        best, other = map(figures, hint(spot)[2:4])
        assert sum(best) == pytest.approx(100) == sum(other)
        assert round(best[0] - best[2], 9) > round(other[0] - other[2], 9)
        assert [figures(line) for line in hint_lines(spot)[2:4]] == [best, other]
        (worse,) = [judged for move in spot.moves if not (judged := advice.judge(spot, move)).is_best]
        told = lesson(worse)
        shown = best[0] - other[0] if " wins " in told else other[2] - best[2]
        assert figures(told) == [100, pytest.approx(shown)]
        assert shown > 0
        if not worse.is_mistake:
            assert figures(hint(spot)[5]) == [100, pytest.approx(best[0] - best[2] - other[0] + other[2])]


def test_casino_figures_never_contradict_the_verdict():
    for spot in three_card_positions(CASINO):
        (best,), (other,) = map(figures, hint(spot)[2:4])
        assert best > other
        (worse,) = [judged for move in spot.moves if not (judged := advice.judge(spot, move)).is_best]
        assert figures(lesson(worse)) == [100, pytest.approx(best - other)]


async def test_standing_on_10_and_2_against_a_4_is_no_mistake(room, stack):
    stack("10S 2S", dealer="4H KH", then="7C")
    hand = await room.slash(room.ada, "blackjack")
    hinted = (await room.press(room.ada, hand, "Hint")).text
    assert "Best move: Hit" in hinted
    review = (await room.press(room.ada, hand, "Stand", "Review")).text
    for text in (hinted, review):
        assert "so it says **Stand**, which is a good move too" in text
        assert "**Hit** leads by 1.8 in" in text
    assert "✅ 12 against a 4: **Stand** was right." in review
    stats = await room.slash(room.ada, "stats")
    assert "Best moves 100%" in stats.text
    assert "Costliest" not in stats.text
    assert "0 missed hands" in (await room.slash(room.ada, "practice")).text
    assert "it says Stand" in hint_lines(position("10S 2S", "4H"))[-1]


@pytest.mark.parametrize(
    ("move", "right", "opening"),
    [(Move.STAND, True, "✅"), (Move.HIT, True, "✅"), (Move.HIT, False, "❌ **Close.**")],
)
def test_a_verdict_says_when_the_chart_differs(move, right, opening):
    told = verdict(Answer(advice.judge(position("4S 5S 7S", "KD", CASINO), move), right))
    assert told.startswith(opening)
    assert "it says **Hit**" in told
    assert "**Stand** is worth 0." in told


@pytest.mark.parametrize(("held", "soft"), [("AS 6H", True), ("AS 6H KH", False)])
def test_soft_is_explained_where_it_is_said(held, soft):
    spot = position(held, "7D")
    for text in (" ".join(hint(spot)), " ".join(hint_lines(spot)), question_text(spot, None, TEXT, "")):
        assert ("Soft means" in text) == soft


@pytest.mark.parametrize(
    ("held", "explained"),
    [("8S 8H", "Double Split Surrender"), ("9S 7H", "Double Surrender"), ("9S 5H 2H", "")],
)
def test_a_question_explains_the_casinos_moves(held, explained):
    asked = question_text(position(held, "7D", CASINO), None, TEXT, "")
    assert re.findall(r"-# \*\*(\w+)\*\* ", asked) == explained.split()


def looked_up(printed, spot):
    """The move as a player reads it off the chart."""
    if Move.NO_INSURANCE in spot.moves:
        return Move.NO_INSURANCE
    held, soft = count(spot.cards)
    if Move.SPLIT in spot.moves:
        row = printed[Holding.PAIR][spot.cards[0].value]
    else:
        row = printed[Holding.SOFT if soft else Holding.HARD][held]
    first, second = row[UP_VALUES.index(spot.up.value)]
    return first if first in spot.moves else second


@pytest.mark.parametrize("rules", [CLASSIC, CASINO], ids=["classic", "casino"])
def test_no_message_calls_the_charts_move_a_mistake(rules):
    dice, printed, rounds, differed = random.Random(21), parts(rules), [], 0
    for number in range(2_000):
        saved = SavedRound(number, 1, None, rules.is_casino, rules, True, dice.randbytes(32), "", [10], [1])
        round = Round(rules, deck_of(saved), saved.bets)
        while not round.over:
            spot = round.position()
            judged = advice.judge(spot, looked_up(printed, spot))
            answered = verdict_message(number, judged, Progress(), TEXT).parts[0]
            assert answered.startswith("✅")
            assert ("The chart goes by the total" in " ".join(hint(spot))) == (not judged.is_best)
            differed += not judged.is_best
            round.play(judged.move)
        saved.plays, saved.result = round.plays, round.view()
        rounds.append(PlayedRound(saved, 0))
        assert not re.search("❌|better way", review_message(rounds[-1]).parts[0])
    stats = Stats(user=1, name="Ada", locale="en-US", classic=Tally(1), recent_classic=rounds)
    text, ways_to_learn, _more = stats_message(stats).parts
    assert "Best moves 100%" in text
    assert "Costliest" not in text
    assert not ways_to_learn
    assert differed > 10
