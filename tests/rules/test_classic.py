from dataclasses import replace

import pytest

from rules import CASINO, CLASSIC, Deck, IllegalMove, Move, Outcome, Round, Rules, Session
from tests.hands import cards, dealing, played, stacked

NATURALS = replace(CLASSIC, naturals=True)
WIN, DRAW, LOSS = ("KS QS", "10H 9H"), ("KS 9S", "10H 9H"), ("KS 8S", "10H 9H")


def outcome(round):
    return round.view().seats[0].hands[0].outcome


def test_the_deal_goes_round_the_seats_and_the_dealer_twice():
    view = Round(CLASSIC, stacked("2S 3S 4S 5S 6S 7S"), [0, 0]).view()
    assert [seat.hands[0].cards for seat in view.seats] == [cards("2S 5S"), cards("3S 6S")]
    assert view.dealer == cards("4S")


@pytest.mark.parametrize(
    ("player", "dealer", "then", "moves", "result", "dealer_ends"),
    [
        ("KS QS", "10H 9H", "", "stand", Outcome.HIGHER, "10H 9H"),
        ("KS 8S", "10H 9H", "", "stand", Outcome.LOWER, "10H 9H"),
        ("KS 9S", "10H 9H", "", "stand", Outcome.DRAW, "10H 9H"),
        ("KS 2S", "10H 6H", "KD", "stand", Outcome.DEALER_BUST, "10H 6H KD"),
        ("KS 6S", "10H 6H", "KD QD", "hit", Outcome.BUST, "10H 6H"),
        ("KS 8S", "AH 6H", "4D", "stand", Outcome.HIGHER, "AH 6H"),
        ("KS 6S", "10H 7H", "5D", "hit", Outcome.HIGHER, "10H 7H"),
        ("AS KS", "10H 6H", "5D", "", Outcome.DRAW, "10H 6H 5D"),
        ("KS 6S", "AH KH", "5D", "hit", Outcome.DRAW, "AH KH"),
    ],
)
def test_totals_alone_decide(player, dealer, then, moves, result, dealer_ends):
    round = played(player, dealer=dealer, then=then, moves=moves)
    assert outcome(round) is result
    assert round.view().dealer == cards(dealer_ends)


@pytest.mark.parametrize(
    ("player", "dealer", "result"),
    [
        ("AS KS", "10H 6H", Outcome.BLACKJACK),
        ("AS KS", "AH KH", Outcome.DRAW),
        ("5S 6S", "KH AH", Outcome.DEALER_BLACKJACK),
    ],
)
def test_with_naturals_a_natural_ends_the_round_at_the_deal(player, dealer, result):
    round = played(player, dealer=dealer, then="5D", rules=NATURALS)
    assert outcome(round) is result
    assert round.view().dealer == cards(dealer)


def test_two_aces_and_a_queen_play_on_with_the_hole_card_hidden():
    round = played("AS AH", dealer="9D 7D", then="QC", moves="hit")
    assert round.legal_moves() == (Move.HIT, Move.STAND)
    assert round.view().dealer == cards("9D")
    assert round.view().seats[0].hands[0].cards == cards("AS AH QC")


@pytest.mark.parametrize(
    ("move", "why"),
    [
        (Move.DOUBLE, "no doubling"),
        (Move.SPLIT, "no splitting"),
        (Move.SURRENDER, "no surrender"),
        (Move.INSURE, "not on offer"),
        ("fold", "'fold' is not a move"),
    ],
)
def test_an_illegal_move_says_why(move, why):
    with pytest.raises(IllegalMove, match=why):
        played("8S 8H", dealer="AD 7D").play(move)


def test_a_finished_round_takes_no_move():
    with pytest.raises(IllegalMove, match="round is over"):
        played("KS QS", dealer="10H 9H", moves="stand hit")


@pytest.mark.parametrize(
    ("hands", "streak", "best"),
    [([WIN, WIN, DRAW], 2, 2), ([WIN, LOSS], 0, 1), ([WIN, WIN, LOSS, WIN], 1, 2)],
)
def test_streaks(hands, streak, best):
    session = Session()
    for player, dealer in hands:
        session.deal(stacked(dealing(player, dealer=dealer)))
        session.play(Move.STAND)
    assert (session.streak, session.best) == (streak, best)


def test_a_hand_that_the_deal_decides_counts_and_the_next_can_start():
    session = Session()
    assert session.deal(stacked(dealing("AS KS", dealer="10H 9H"))).over
    assert session.streak == 1
    assert not session.deal(Deck()).over


def test_a_hand_with_a_bet_leaves_the_streak():
    session = Session(streak=3, best=3)
    session.deal(stacked(dealing(LOSS[0], dealer=LOSS[1]), 6), CASINO, bet=10)
    assert outcome(session.play(Move.STAND)) is Outcome.LOWER
    assert session.streak == 3


@pytest.mark.filterwarnings("error")
def test_dealing_an_unshuffled_deck_again_warns_and_deals_the_same_cards():
    session, deck = Session(), stacked(dealing("AS KS", dealer="10H 9H"))
    first = session.deal(deck).view()
    with pytest.warns(UserWarning, match="deck.shuffle") as caught:
        assert session.deal(deck).view() == first
    assert caught[0].filename == __file__
    session.deal(Deck(deck))
    deck.stack("AH 10H KH 9H")
    session.deal(deck)
    deck.stack("2C")
    assert session.deal(deck).view() != first


def test_natural_pays_without_naturals_warns_and_pays_evens():
    with pytest.warns(UserWarning, match="naturals=True"):
        rules = Rules(natural_pays=(3, 2))
    assert played("AS KS", dealer="10H 9H", rules=rules, bet=10).view().seats[0].payout == 20


def test_a_view_has_totals_but_not_the_hole_cards():
    view = played("AS 6H", "KS 7H", dealer="9D 7D").view()
    assert [(seat.hands[0].total, seat.hands[0].soft) for seat in view.seats] == [(17, True), (17, False)]
    assert view.dealer_total == 9


def test_a_session_has_one_open_round():
    session = Session()
    with pytest.raises(IllegalMove, match="No hand"):
        session.play(Move.HIT)
    first = session.deal(Deck())
    with pytest.raises(IllegalMove, match="Finish the hand"):
        session.deal(Deck())
    assert session.round is first


@pytest.mark.parametrize("bad", [{"decks": 0}, {"decks": 9}, {"max_hands": 5}, {"insurance": True}])
def test_impossible_rules_are_refused(bad):
    with pytest.raises(ValueError, match=r"decks|hands|naturals"):
        Rules(**bad)
