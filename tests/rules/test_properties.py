from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import CASINO, CLASSIC, Deck, IllegalMove, Move, Round, sealed_deck
from rules.cards import PACK
from rules.hand import total

GAMES = [CLASSIC, replace(CLASSIC, naturals=True), CASINO, replace(CASINO, decks=4, hit_soft_17=True)]
deals = st.tuples(
    st.sampled_from(GAMES),
    st.binary(min_size=32, max_size=32),
    st.lists(st.integers(0, 500), min_size=1, max_size=6),
)


def deal(rules, secret, bets):
    return Round(rules, sealed_deck(secret, decks=rules.decks), bets)


@given(deals, st.data())
def test_a_round_is_its_secret_its_rules_and_its_moves(terms, data):
    round, replay = deal(*terms), deal(*terms)
    while not round.over:
        assert len(round.view().dealer) == 1
        round.play(data.draw(st.sampled_from(round.legal_moves())))
    for move, chips in round.plays:
        replay.play(move, chips)
    view = round.view()
    assert replay.view() == view
    shown = [*view.dealer, *(card for seat in view.seats for hand in seat.hands for card in hand.cards)]
    assert Counter(shown) == Counter(sealed_deck(terms[1], decks=terms[0].decks).cards[: view.cards_shown])


@given(deals, st.data())
def test_a_move_is_accepted_exactly_when_it_is_listed_and_stakes_what_it_costs(terms, data):
    round, staked = deal(*terms), sum(terms[2])
    while not round.over:
        chips, before = data.draw(st.integers(0, 600)), round.view()
        for move in set(Move) - set(round.legal_moves(chips)):
            with pytest.raises(IllegalMove):
                round.play(move, chips)
        assert round.view() == before
        move = data.draw(st.sampled_from(round.legal_moves(chips)))
        assert round.cost(move) <= chips
        staked += round.cost(move)
        round.play(move, chips)
    assert sum(seat.staked for seat in round.view().seats) == staked


@given(st.binary(min_size=32, max_size=32), st.integers(12, 21))
def test_the_higher_classic_total_wins(secret, stand_on):
    round = deal(CLASSIC, secret, [0])
    while not round.over:
        round.play(Move.HIT if total(round.position().cards) < stand_on else Move.STAND)
    (hand,), dealer = round.view().seats[0].hands, total(round.view().dealer)
    mine = total(hand.cards)
    assert hand.outcome.won == (mine <= 21 and (dealer > 21 or mine > dealer))
    assert hand.outcome.lost == (mine > 21 or mine < dealer <= 21)


@pytest.mark.parametrize("rules", [CLASSIC, replace(CASINO, decks=4)])
def test_six_greedy_seats_cannot_empty_the_smallest_shoe(rules):
    low_first = sorted(PACK * rules.decks, key=lambda card: (card.value == 1, card.value))
    round = Round(rules, Deck(low_first), [10] * 6)
    while not round.over:
        round.play(Move.SPLIT if Move.SPLIT in round.legal_moves() else Move.HIT)
    assert 25 < round.view().cards_shown < len(low_first)
