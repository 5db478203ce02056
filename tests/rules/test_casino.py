from dataclasses import replace
from functools import partial

import pytest

from rules import CASINO, Deck, IllegalMove, Move, Outcome, Round
from tests.hands import cards, played

casino = partial(played, rules=CASINO, bet=100)


def net(round, seat=0):
    view = round.view()
    assert view.over
    return view.seats[seat].payout - view.seats[seat].staked


def hands(round):
    return [hand.cards for hand in round.view().seats[0].hands]


@pytest.mark.parametrize(
    ("player", "dealer", "then", "moves", "bet", "won"),
    [
        ("AS KS", "9H 7H", "5D", "", 100, 150),
        ("AS KS", "9H 7H", "", "", 15, 22),
        ("AS KS", "KH AH", "", "", 100, 0),
        ("5S 6S", "KH AH", "", "", 100, -100),
        ("5S 6S", "KH 9H", "9D", "double", 100, 200),
        ("5S 6S", "KH 9H", "2D", "double", 100, -200),
        ("KS 6S", "KH 9H", "", "surrender", 15, -8),
        ("KS 9S", "AH KH", "", "insure", 100, 0),
        ("KS 9S", "AH KH", "", "insure", 15, -1),
        ("KS 9S", "AH KH", "", "no_insurance", 100, -100),
        ("KS 9S", "AH 7H", "", "insure stand", 100, 50),
        ("KS 9S", "AH 5H", "5D", "insure stand", 100, -150),
        ("AS KS", "AH KH", "", "insure", 100, 100),
        ("AS KS", "AH 7H", "", "insure", 100, 100),
        ("AS AD", "9H 9D", "KS KD", "split", 100, 200),
        ("8S 8D", "9H 9D", "3S KD KC", "split double stand", 100, 200),
    ],
)
def test_payouts_to_the_chip(player, dealer, then, moves, bet, won):
    assert net(casino(player, dealer=dealer, then=then, moves=moves, bet=bet)) == won


def test_insurance_comes_first_and_gives_nothing_away():
    safe, doomed = (casino("KS 9S", dealer=dealer) for dealer in ("AH 5H", "AH KH"))
    assert safe.view() == doomed.view()
    assert safe.legal_moves() == (Move.INSURE, Move.NO_INSURANCE)
    with pytest.raises(IllegalMove, match="insurance first"):
        safe.play(Move.HIT)


def test_a_bet_of_one_chip_has_no_half_to_insure():
    assert not casino("KS 9S", dealer="AH 5H", bet=1).insuring


def test_every_seat_answers_insurance_before_anyone_plays():
    round = casino("KS 9S", "5D 5C", dealer="AH 7H", moves="insure")
    assert round.turn.seat == 1
    assert round.insuring
    round.play(Move.NO_INSURANCE)
    assert round.turn.seat == 0
    assert not round.insuring


def test_a_new_hand_sits_after_the_old_and_both_get_a_card_in_that_order():
    round = casino("8S 8H", dealer="9H 9D", then="8D 2C 3C 4C", moves="split split")
    assert hands(round) == [cards("8S 3C"), cards("8D 4C"), cards("8H 2C")]


def test_equal_values_split_up_to_four_hands():
    round = casino("KS QH", dealer="9H 9D", then="JD 2C 10C 3C KD 4C", moves="split split split")
    assert hands(round)[0] == cards("KS KD")
    assert round.legal_moves() == (Move.HIT, Move.STAND, Move.DOUBLE)


def test_split_aces_get_one_card_each_and_are_not_split_again():
    round = casino("AS AH", dealer="9H 9D", then="AD 2C", moves="split")
    assert round.over
    assert hands(round) == [cards("AS AD"), cards("AH 2C")]


def test_a_pair_that_hits_can_no_longer_split():
    round = casino("6S 6H", dealer="9H 9D", then="2C", moves="hit")
    assert round.legal_moves() == (Move.HIT, Move.STAND)
    with pytest.raises(IllegalMove, match="first two cards"):
        round.play(Move.SPLIT)


def test_a_move_that_cannot_be_paid_for_is_neither_offered_nor_accepted():
    round = casino("6S 6H", dealer="9H 9D")
    assert round.legal_moves(chips=99) == (Move.HIT, Move.STAND, Move.SURRENDER)
    assert Move.DOUBLE in round.legal_moves(chips=100)
    with pytest.raises(IllegalMove, match="costs 100 chips to double, and you have 99"):
        round.play(Move.DOUBLE, chips=99)


def test_decisions_remember_what_the_player_could_afford():
    round = casino("5S 6H", dealer="6H 9D")
    round.play(Move.HIT, chips=0)
    (decision,) = round.decisions()
    assert decision.position.cards == cards("5S 6H")
    assert Move.DOUBLE not in decision.position.moves


@pytest.mark.parametrize(("hits", "dealer_ends"), [(False, "6H AH"), (True, "6H AH 4D")])
def test_soft_17(hits, dealer_ends):
    round = casino("KS 8S", dealer="6H AH", then="4D", moves="stand", rules=replace(CASINO, hit_soft_17=hits))
    assert round.view().dealer == cards(dealer_ends)


def test_the_dealer_draws_only_for_a_hand_that_is_waiting():
    round = casino("AS KS", "KD 6D", "KC 6C", dealer="9H 2H", then="QD", moves="surrender hit")
    assert [net(round, seat) for seat in range(3)] == [150, -50, -100]
    assert round.view().dealer == cards("9H 2H")


def test_a_cancelled_round_returns_every_stake():
    round = casino("8S 8H", dealer="AH 5H", then="2C 3C", moves="insure split")
    round.cancel()
    (seat,) = round.view().seats
    assert seat.staked == seat.payout == 250
    assert {hand.outcome for hand in seat.hands} == {Outcome.CANCELLED}


@pytest.mark.parametrize(
    ("bets", "why"), [([], "1 to 6"), ([10] * 7, "1 to 6"), ([-1], "whole number"), ([10] * 6, "run out")]
)
def test_a_deal_that_cannot_work_is_refused(bets, why):
    with pytest.raises(ValueError, match=why):
        Round(CASINO, Deck(), bets)
