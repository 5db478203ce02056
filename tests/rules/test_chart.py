from dataclasses import replace

import pytest

from rules import CASINO, CLASSIC, Move, Position, chances
from rules.chart import Cell, Holding, chart, chart_move, choice
from rules.odds import odds
from tests.hands import cards

UP_CARDS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"]
MOVES = {"H": Move.HIT, "S": Move.STAND, "D": Move.DOUBLE, "P": Move.SPLIT, "R": Move.SURRENDER}

# Basic strategy as published for six decks, where the dealer stands on soft 17, with doubling after a
# split and late surrender.
HARD = {
    "4 5 6 7 8": "HHHHHHHHHH",
    "9": "HDDDDHHHHH",
    "10": "DDDDDDDDHH",
    "11": "DDDDDDDDDH",
    "12": "HHSSSHHHHH",
    "13 14": "SSSSSHHHHH",
    "15": "SSSSSHHHRH",
    "16": "SSSSSHHRRR",
    "17 18 19 20": "SSSSSSSSSS",
}
SOFT = {
    "13 14": "HHHDDHHHHH",
    "15 16": "HHDDDHHHHH",
    "17": "HDDDDHHHHH",
    "18": "SDDDDSSHHH",
    "19 20": "SSSSSSSSSS",
}
PAIRS = {
    "2 3": "PPPPPPHHHH",
    "4": "HHHPPHHHHH",
    "5": "DDDDDDDDHH",
    "6": "PPPPPHHHHH",
    "7": "PPPPPPHHHH",
    "8": "PPPPPPPPPP",
    "9": "PPPPPSPPSS",
    "10": "SSSSSSSSSS",
    "A": "PPPPPPPPPP",
}


def written_out(rows):
    return {
        name: {up: MOVES[letter] for up, letter in zip(UP_CARDS, letters, strict=True)}
        for names, letters in rows.items()
        for name in names.split()
    }


@pytest.mark.parametrize(("part", "published"), [("hard", HARD), ("soft", SOFT), ("pairs", PAIRS)])
def test_the_casino_chart_is_the_published_one(part, published):
    assert list(getattr(chart(CASINO), part).items()) == list(written_out(published).items())


def test_hitting_soft_17_changes_the_published_cells():
    hard, soft, pairs = written_out(HARD), written_out(SOFT), written_out(PAIRS)
    hard["11"]["A"] = soft["18"]["2"] = soft["19"]["6"] = Move.DOUBLE
    hard["15"]["A"] = hard["17"]["A"] = pairs["8"]["A"] = Move.SURRENDER
    found = chart(replace(CASINO, hit_soft_17=True))
    assert found.hard == hard
    assert found.soft == soft
    assert found.pairs == pairs


@pytest.mark.parametrize("rules", [CLASSIC, replace(CLASSIC, naturals=True)])
def test_classic_hits_or_stands_and_counts_a_pair_as_its_total(rules):
    found = chart(rules)
    assert found.pairs == {}
    assert list(found.hard) == [str(total) for total in range(4, 21)]
    assert list(found.soft) == [str(total) for total in range(12, 21)]
    moves = {move for part in (found.hard, found.soft) for row in part.values() for move in row.values()}
    assert moves == {Move.HIT, Move.STAND}


def test_a_total_follows_its_hands_together_where_they_disagree():
    # From one deck, 10 2 hits against a 6, and every other 12 stands.
    assert odds(Position.of(CLASSIC, cards("10C 2D"), *cards("6H"))).best is Move.HIT
    assert chart(CLASSIC).hard["12"]["6"] is Move.STAND


def test_a_likelier_hand_counts_for_more():
    # From one deck, 16 against an ace is 10 6, 9 7 or 8 8. Counted alike, they would hit.
    rules = replace(CASINO, decks=1, max_hands=1)
    hands = [odds(Position.of(rules, cards(hand), *cards("AH"))).ev for hand in ("10C 6D", "9C 7D", "8C 8D")]
    assert sum(ev[Move.HIT] - ev[Move.SURRENDER] for ev in hands) > 0
    assert chart(rules).hard["16"]["A"] is Move.SURRENDER


@pytest.mark.parametrize("decks", [4, 8])
@pytest.mark.parametrize("hit_soft_17", [False, True])
def test_without_double_or_surrender_hit_but_stand_on_hard_17_and_soft_18(decks, hit_soft_17):
    rules = replace(CASINO, decks=decks, hit_soft_17=hit_soft_17, max_hands=1)
    full, plain = chart(rules), chart(replace(rules, double=False, surrender=False))
    for part, plain_part, stands_on in [(full.hard, plain.hard, 17), (full.soft, plain.soft, 18)]:
        for total, row in part.items():
            instead = Move.STAND if int(total) >= stands_on else Move.HIT
            for up, move in row.items():
                assert plain_part[total][up] is (move if move in (Move.HIT, Move.STAND) else instead)


@pytest.mark.parametrize(
    ("cell", "letters"),
    [
        (Cell(Holding.HARD, 11, 6), "Dh"),
        (Cell(Holding.SOFT, 18, 4), "Ds"),
        (Cell(Holding.HARD, 16, 10), "Rh"),
        (Cell(Holding.HARD, 17, 1), "Rs"),
        (Cell(Holding.PAIR, 8, 1), "Rp"),
        (Cell(Holding.PAIR, 8, 10), "P"),
    ],
)
def test_second_choices_are_the_published_ones(cell, letters):
    assert choice(replace(CASINO, hit_soft_17=True), cell).letters == letters


@pytest.mark.parametrize(
    ("hand", "up", "moves", "move"),
    [
        ("AC 2D 4H", "7S", "hit stand", Move.HIT),
        ("AC 2D 5H", "4S", "hit stand", Move.STAND),
        ("4C 5D 7H", "KS", "hit stand", Move.HIT),
        ("8C 8D", "KS", "hit stand surrender", Move.SURRENDER),
        ("AC AD", "6S", "hit stand surrender", Move.HIT),
        ("AC KD", "AS", "insure no_insurance", Move.NO_INSURANCE),
        ("AC KD", "5S", "stand", Move.STAND),
    ],
)
def test_the_charts_move_is_one_that_is_allowed(hand, up, moves, move):
    assert chart_move(Position(CASINO, cards(hand), *cards(up), tuple(map(Move, moves.split())))) is move


def test_one_move_works_out_one_cell():
    before = chances._short_hands.cache_info().misses, chances.split.cache_info().misses
    chart_move(Position.of(replace(CASINO, decks=2, hit_soft_17=True), "10C 6D", "7H"))
    assert chances._short_hands.cache_info().misses <= before[0] + 1
    assert chances.split.cache_info().misses == before[1]
