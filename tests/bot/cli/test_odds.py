import json
import shlex
from dataclasses import replace

import pytest
from click.testing import CliRunner

from bot.cli import main
from rules import CASINO, CLASSIC, Position
from rules.odds import odds as odds_of
from tests.hands import cards


def run(options, command="odds"):
    return CliRunner().invoke(main, [command, *shlex.split(options)])


def test_table():
    assert run("--hand '10 6' --dealer 10").output.splitlines() == [
        "10 6 (16) against 10",
        "Move            EV     Win    Draw    Lose",
        "Hit        -0.5404   19.7%    6.5%   73.8%",
        "Stand      -0.5803   21.0%    0.0%   79.0%",
        "Best move: Hit. EV is the average gain on a bet of 1.",
    ]


def test_split_and_surrender_have_a_value_only():
    lines = run("--hand 'A A' --dealer 8 --rules casino").output.splitlines()
    assert lines[0] == "A A (soft 12) against 8"
    assert [line.split() for line in lines[5:7]] == [["Split", "+0.3597"], ["Surrender", "-0.5000"]]


def test_it_says_where_the_chart_differs():
    last = run("--hand '10 2' --dealer 4").output.splitlines()[-1]
    assert "so it says Stand, which gives up only 0.018" in last


def test_json():
    found = json.loads(run("--hand '9 9' --dealer A --rules casino --json").output)
    assert list(found) == ["ev", "win_draw_lose", "best"]
    assert list(found["ev"]) == ["hit", "stand", "double", "split", "surrender"]
    assert found["win_draw_lose"]["stand"] == pytest.approx([0.35771962485, 0.191489787322, 0.450790587828])
    assert found["best"] == "stand"


@pytest.mark.parametrize(
    ("options", "rules"),
    [
        ("", CLASSIC),
        ("--naturals", replace(CLASSIC, naturals=True)),
        ("--hit-soft-17 --decks 2", replace(CLASSIC, hit_soft_17=True, decks=2)),
        ("--rules casino", CASINO),
        ("--rules casino --decks 8 --hit-soft-17", replace(CASINO, hit_soft_17=True, decks=8)),
    ],
)
def test_options_set_the_rules(options, rules):
    found = json.loads(run(f"--hand '10 7' --dealer A --json {options}").output)
    assert found["ev"] == odds_of(Position.of(rules, cards("10C 7C"), *cards("AC"))).ev


@pytest.mark.parametrize("hand", ["k 6", "QH 6s", "J♣ 6", "10C,6"])
def test_spellings(hand):
    assert run(f"--hand '{hand}' --dealer 10 --json").output == run("--hand '10 6' --dealer K --json").output


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--hand 'A A A A' --dealer A", "5 aces"),
        ("--hand 'KS 6' --dealer KS", "King of Spades is repeated"),
        ("--hand 'K Q 5' --dealer 2", "bust at 25"),
        ("--hand K --dealer 2", "at least two cards"),
        ("--hand '' --dealer 2", "at least two cards"),
        ("--hand '11 2' --dealer 2", "'11' is not a card"),
        ("--hand '5 2' --dealer '2 3'", "'2 3' is not a card"),
        ("--hand '5 2' --dealer 2 --decks 9", "1<=x<=8"),
    ],
)
def test_an_impossible_hand_is_refused_with_the_reason(options, reason):
    result = run(options)
    assert result.exit_code != 0
    assert reason in result.stderr


def test_two_decks_hold_a_card_twice():
    assert run("--hand 'KS 6' --dealer KS --decks 2").exit_code == 0


def test_the_casino_chart_has_three_parts_and_a_key():
    hard, soft, pairs, key = run("--rules casino", "chart").output.split("\n\n")
    assert hard.splitlines()[0] == "Hard  2  3  4  5  6  7  8  9 10  A"
    assert "16    S  S  S  S  S  H  H Rh Rh Rh" in hard.splitlines()
    assert "18    S Ds Ds Ds Ds  S  S  H  H  H" in soft.splitlines()
    assert "9     P  P  P  P  P  S  P  P  S  S" in pairs.splitlines()
    assert key.startswith("H Hit, S Stand, P Split.")
    assert "Ds Double if allowed, or else Stand." in key


def test_the_classic_chart_has_no_pairs_and_a_shorter_key():
    _hard, _soft, key = run("", "chart").output.split("\n\n")
    assert key.startswith("H Hit, S Stand.")


def test_the_chart_as_json():
    found = json.loads(run("--rules casino --json", "chart").output)
    ranks = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"]
    assert list(found) == ["hard", "soft", "pairs"]
    assert list(found["pairs"]) == list(found["hard"]["16"]) == ranks
    assert found["hard"]["16"]["10"] == "surrender"
    assert found["soft"]["18"]["3"] == "double"
    assert found["pairs"]["A"]["A"] == "split"


def test_the_chart_takes_the_rule_options():
    assert json.loads(run("--rules casino --json", "chart").output)["hard"]["11"]["A"] == "hit"
    assert (
        json.loads(run("--rules casino --hit-soft-17 --json", "chart").output)["hard"]["11"]["A"] == "double"
    )
