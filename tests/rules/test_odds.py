import json
import random
import subprocess
import sys
from dataclasses import replace
from itertools import combinations_with_replacement, product
from pathlib import Path
from unittest.mock import Mock

import pytest

from bot.settings import MAX_DECKS, MIN_DECKS, Settings, rules_for
from rules import CASINO, CLASSIC, Move, Position, chances
from rules.advice import judge
from rules.cards import CARD_OF_VALUE, PACK
from rules.hand import total
from rules.odds import best_gain, best_play, odds
from tests.hands import cards, played
from tools import simulate
from tools.bench_odds import Recursion

REFERENCE = json.loads(Path(__file__).with_name("odds_reference.json").read_text())
BOTH = (False, True)
GAMES = {
    "classic": CLASSIC,
    "classic-naturals": replace(CLASSIC, naturals=True),
    "casino": CASINO,
    "casino-h17": replace(CASINO, hit_soft_17=True),
}


def position(rules, hand, up):
    return Position.of(rules, cards(hand), *cards(up))


def close(expected):
    return pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("case", REFERENCE["cases"], ids="{0[rules]} {0[player]} v {0[up]}".format)
def test_reference(case):
    found = odds(
        Position.of(GAMES[case["rules"]], map(CARD_OF_VALUE.get, case["player"]), CARD_OF_VALUE[case["up"]])
    )
    assert {move: ev for move, ev in found.ev.items() if move != "surrender"} == close(case["ev"])
    assert found.win_draw_lose == {move: close(tuple(row)) for move, row in case["win_draw_lose"].items()}


def test_best_play_matches_the_reference():
    assert best_play(CLASSIC) == close(tuple(REFERENCE["classic_best_play_win_draw_lose"]))
    win, _, lose = best_play(GAMES["classic-naturals"])
    assert win - lose == close(REFERENCE["best_play_ev"]["classic-naturals"])


def test_best_play_needs_one_result_for_each_round():
    with pytest.raises(ValueError, match="Hit and Stand"):
        best_play(CASINO)


@pytest.mark.parametrize("game", REFERENCE["best_play_ev"])
def test_every_deal_adds_up_to_the_house_edge(game):
    assert best_gain(GAMES[game]) == close(REFERENCE["best_play_ev"][game])


@pytest.mark.parametrize("seed", range(24))
def test_agrees_with_a_plain_recursion(seed):
    pick = random.Random(seed)
    rules = replace(
        CLASSIC,
        decks=pick.choice([1, 1, 2, 8]),
        hit_soft_17=seed % 2 == 1,
        naturals=seed % 3 > 0,
        double=True,
    )
    up, *shoe = pick.sample(PACK, len(PACK))
    hand = ()
    # The recursion is slow on low hands, which the reference covers.
    while len(hand) < 2 or sum(card.value for card in hand) < 10:
        card = shoe.pop()
        if total([*hand, card]) < 21:
            hand += (card,)
    assert odds(Position.of(rules, hand, up)).ev == close(Recursion(rules, up.value).ev(hand))


@pytest.mark.parametrize("up", CARD_OF_VALUE.values(), ids=str)
def test_one_deck_gives_sound_odds_though_its_pairs_run_out(up):
    rules = replace(CASINO, decks=1)
    for hand in combinations_with_replacement(CARD_OF_VALUE.values(), 2):
        found = odds(Position.of(rules, hand, up))
        assert all(-2 <= ev <= 1.5 for ev in found.ev.values())
        assert all(min(row) >= 0 and sum(row) == close(1) for row in found.win_draw_lose.values())


def test_only_the_moves_on_offer_are_valued_in_their_order():
    eleven = position(CASINO, "5C 6D", "6H")
    assert tuple(odds(eleven).ev) == eleven.moves
    assert odds(eleven).best is Move.DOUBLE
    short_of_chips = odds(replace(eleven, moves=(Move.STAND, Move.HIT)))
    assert list(short_of_chips.ev) == list(short_of_chips.win_draw_lose) == [Move.STAND, Move.HIT]
    assert short_of_chips.best is Move.HIT


def test_surrender_costs_half():
    found = odds(position(CASINO, "10C 6D", "KH"))
    assert (found.best, found.ev[Move.SURRENDER]) == (Move.SURRENDER, -0.5)


@pytest.mark.parametrize(("game", "ev"), [("casino", 1.5), ("classic-naturals", 1)])
def test_a_natural_wins_at_the_rules_odds(game, ev):
    found = odds(position(GAMES[game], "AC KD", "10H"))
    assert (found.ev, found.win_draw_lose) == ({Move.STAND: ev}, {Move.STAND: (1, 0, 0)})


@pytest.mark.parametrize(
    "twenty_one",
    [
        position(CLASSIC, "AC KD", "10H"),
        position(CASINO, "7C 7D 7H", "10H"),
        replace(position(CASINO, "AC KD", "10H"), hands=2),
    ],
)
def test_any_other_21_can_be_drawn(twenty_one):
    win, draw, lose = odds(twenty_one).win_draw_lose[Move.STAND]
    assert (win + draw, lose) == (close(1), 0)
    assert draw > 0.03


def test_fewer_resplits_remain_after_a_split():
    eights = position(CASINO, "8C 8D", "6H")
    first, second, last = (odds(replace(eights, hands=hands)).ev[Move.SPLIT] for hands in (1, 2, 3))
    assert first > second > last
    assert last == close(odds(replace(eights, rules=replace(CASINO, max_hands=2))).ev[Move.SPLIT])


def test_insurance_is_valued_as_a_side_bet():
    round = played("10C 6D", dealer="AH 9S", rules=CASINO, bet=100)
    found, tens = odds(round.position()), 95 / 309
    assert found.ev == close({Move.INSURE: tens - (1 - tens) / 2, Move.NO_INSURANCE: 0})
    assert found.win_draw_lose == {Move.INSURE: close((tens, 0, 1 - tens))}
    assert found.best is Move.NO_INSURANCE
    assert odds(round.position(chips=0)).ev == {Move.NO_INSURANCE: 0}


def test_the_shoe_must_hold_the_cards():
    with pytest.raises(ValueError, match="5 aces, and the shoe holds only 4"):
        odds(position(CLASSIC, "AC AD AH AS", "AC"))
    assert odds(position(CASINO, "AC AD AH AS", "AC")).best is Move.HIT


def test_the_longest_hand_has_odds():
    found = odds(position(replace(CASINO, decks=8), "AC " * 20, "2C"))
    assert found.win_draw_lose[Move.HIT][2] == close(1 - 12 / 395)


def test_no_chances_are_built_twice_under_all_the_rules_that_servers_can_choose(monkeypatch):
    games = {
        rules_for(Settings(naturals=on, surrender=on, decks=decks, hit_soft_17=hit_soft_17), casino)
        for on, decks, hit_soft_17, casino in product(BOTH, range(MIN_DECKS, MAX_DECKS + 1), BOTH, BOTH)
    }
    assert len(games) == 22
    asked = [position(rules, "10C 6D", up.short) for rules in games for up in CARD_OF_VALUE.values()]
    asked += [position(rules, hand, "9H") for rules in games for hand in ("KC QD", "2C 2D 3C 3D 6C")]
    # Surrender changes no chances, so the rules without it have nothing left to build.
    for first in asked:
        if first.rules.surrender or not first.rules.double:
            odds(first)
    best_play(CLASSIC), best_play(GAMES["classic-naturals"])

    build = Mock(wraps=chances._build)
    monkeypatch.setattr(chances, "_build", build)
    for again in asked:
        judge(again, Move.STAND)
    best_play(CLASSIC), best_play(GAMES["classic-naturals"])
    assert build.call_count == 0
    odds(position(replace(CASINO, decks=3), "10C 6D", "9H"))
    assert build.call_count == 1


def test_the_chances_of_120_dealers_fit_in_4_mib():
    by_move, hits = chances._short_hands(chances.Dealer(2, 6, False, True))
    kept = [hits, *by_move.values()]
    assert all(array.base is None for array in kept)
    assert 120 * sum(array.nbytes for array in kept) < 4 * 2**20


@pytest.mark.parametrize("hand", ["AC 2C 3C 6C", "AC AD 2C 3C 5C", "AC AD 2C 2D 3C 3D 4C"])
def test_long_hands_agree_with_the_recursion(hand):
    assert odds(position(CASINO, hand, "10H")).ev == close(Recursion(CASINO, 10).ev(cards(hand)))


def test_numpy_waits_until_odds_are_asked_for():
    code = (
        "import sys, rules.chart, rules.odds, rules.practice, rules.puzzle; sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2]).returncode == 0


@pytest.mark.parametrize("game", simulate.GAMES)
def test_a_short_simulation_lands_near_the_reference(game):
    rules, reference = simulate.GAMES[game]
    mean, error = simulate.simulate(rules, 1000, seed=1)
    assert reference == REFERENCE["best_play_ev"][game]
    assert abs(mean - reference) < 3 * error < 0.12
