import operator
import random

import pytest

from rules import BlackjackHand, Card, Deck, Hand, seal, sealed_deck
from rules.hand import count
from tests.hands import cards

SECRET = bytes(range(32))


@pytest.mark.parametrize("text", ["10H", "10h", "TH", "t♥", " 10♥ ", "10♥\ufe0f"])
def test_a_card_is_read_however_it_is_written(text):
    assert Card.parse(text) == Card("10", "♥")


@pytest.mark.parametrize("text", ["", "1H", "11S", "KX", "K"])
def test_a_bad_card_is_named(text):
    with pytest.raises(ValueError, match=f"{text!r} is not a card"):
        Card.parse(text)


@pytest.mark.parametrize(("rank", "suit"), [("10", "♠"), ("10", "S"), ("t", "s"), (10, "♠\ufe0f")])
def test_a_card_is_made_from_any_spelling(rank, suit):
    card = Card(rank, suit)
    assert (card.rank, card.suit, card.value) == ("10", "♠", 10)
    assert card in set(Deck())


@pytest.mark.parametrize(("rank", "suit", "says"), [("1", "S", "not a rank"), ("A", "X", "not a suit")])
def test_a_bad_rank_or_suit_is_named(rank, suit, says):
    with pytest.raises(ValueError, match=says):
        Card(rank, suit)


def test_cards_may_be_given_as_text():
    deck = Deck("9D, tc AS")
    deck.stack("AS")
    assert list(deck) == Hand("Ada", "AS 9D 10C").cards == [Card("A", "♠"), Card("9", "♦"), Card("10", "♣")]


def test_a_shuffle_comes_from_the_callers_rng():
    deck, expected = Deck(), list(Deck())
    deck.shuffle(random.Random(7))
    random.Random(7).shuffle(expected)
    assert list(deck) == expected != list(Deck())


def test_cards_are_spelt_out():
    assert str(Hand("Ada", cards("9D AS QC"))) == "9 of Diamonds, Ace of Spades, Queen of Clubs"


def test_stacking_moves_cards_to_the_top_and_loses_none():
    deck = Deck()
    deck.stack(cards("KS 2D"))
    assert tuple(deck.cards[:3]) == cards("KS 2D AC")
    assert len(set(deck.cards)) == len(deck) == 52


def test_a_repeated_card_is_named_and_the_deck_is_unchanged():
    deck = Deck()
    with pytest.raises(ValueError, match="King of Spades is repeated"):
        deck.stack(cards("KS 2D KS"))
    assert deck.cards == Deck().cards


@pytest.mark.parametrize(
    ("held", "total", "soft"),
    [
        ("AS AH", 12, True),
        ("AS AH QD", 12, False),
        ("AS 6H", 17, True),
        ("AS KH", 21, True),
        ("AS AH AD AC 7S", 21, True),
        ("JS QH KD", 30, False),
    ],
)
def test_an_ace_counts_eleven_unless_that_busts(held, total, soft):
    assert count(cards(held)) == (total, soft)


def test_a_blackjack_hand_knows_its_label_and_its_state():
    hand = BlackjackHand("Ada")
    assert isinstance(hand, Hand)
    assert hand.getLabel() == "Ada"
    assert hand.total() == 0
    for card in cards("7S 7H 7D"):
        hand.add_card(card)
    assert hand.isaBlackjack()
    assert not hand.isaBust()
    hand.add_card(Card.parse("AS"))
    assert hand.isaBust()
    assert not hand.isaBlackjack()


def test_hands_are_ordered_by_total_but_equal_totals_are_not_one_hand():
    low, high, twin = (BlackjackHand("", cards(held)) for held in ("9S 8S", "KS QS", "AH 9H"))
    assert low.__cmp__(high) < 0 < high.__cmp__(low)
    assert high.__cmp__(twin) == 0
    for compare in (operator.lt, operator.le, operator.gt, operator.ge):
        assert compare(low, high) == compare(17, 20)
        assert compare(twin, high) == compare(20, 20)
    assert twin != high
    with pytest.raises(TypeError):
        low < 17  # noqa: B015


@pytest.mark.parametrize(
    ("cut", "decks", "first"),
    [
        ("", 1, "A♥ 10♠ 3♥ 10♣ 9♦ Q♣ Q♦ 7♠"),
        ("lucky", 1, "9♦ 3♦ 2♣ Q♥ K♣ A♦ 7♠ 9♥"),
        (b"lucky", 1, "9♦ 3♦ 2♣ Q♥ K♣ A♦ 7♠ 9♥"),
        ("", 6, "J♥ A♥ 10♦ 4♣ 10♠ 9♠ J♦ 6♥"),
    ],
)
def test_the_sealed_deck_has_its_published_order(cut, decks, first):
    deck = sealed_deck(SECRET, cut, decks)
    assert tuple(deck.cards[:8]) == cards(first)
    assert all(deck.cards.count(card) == decks for card in Deck().cards)


def test_the_seal_is_the_published_one():
    assert seal(SECRET) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"


def test_a_short_secret_is_refused():
    with pytest.raises(ValueError, match="32 bytes, not 3"):
        sealed_deck(b"abc")
