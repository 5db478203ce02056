"""The game of blackjack, with no I/O, clock or randomness of its own."""

from rules.cards import Card, Deck, Hand
from rules.hand import BlackjackHand
from rules.moves import IllegalMove, Move, Position
from rules.round import Round
from rules.ruleset import CASINO, CLASSIC, Rules
from rules.session import Session
from rules.settle import Outcome
from rules.shuffle import seal, sealed_deck
from rules.view import HandView, RoundView, SeatView, Turn

__all__ = [
    "CASINO",
    "CLASSIC",
    "BlackjackHand",
    "Card",
    "Deck",
    "Hand",
    "HandView",
    "IllegalMove",
    "Move",
    "Outcome",
    "Position",
    "Round",
    "RoundView",
    "Rules",
    "SeatView",
    "Session",
    "Turn",
    "seal",
    "sealed_deck",
]
