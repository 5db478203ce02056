"""Builders that let a test read like a hand."""

from rules import CLASSIC, Card, Deck, Move, Round
from rules.cards import PACK


def cards(text):
    return tuple(Card.parse(word) for word in text.split())


def stacked(top, decks=1):
    deck = Deck(PACK * decks)
    deck.stack(cards(top))
    return deck


def dealing(*seats, dealer, then=""):
    """The top of a deck that gives each seat its two cards, the dealer theirs, and `then` the draws."""
    pairs = [hand.split() for hand in (*seats, dealer)]
    return " ".join([*(pair[0] for pair in pairs), *(pair[1] for pair in pairs), then])


def played(*seats, dealer, then="", moves="", rules=CLASSIC, bet=0):
    round = Round(rules, stacked(dealing(*seats, dealer=dealer, then=then), rules.decks), [bet] * len(seats))
    for move in moves.split():
        round.play(Move(move))
    return round
