"""The person at the keyboard."""

import secrets

from bot.terminal.console import say
from bot.terminal.names import clean_name
from rules import BlackjackHand, Deck, Move, Session, sealed_deck
from rules.hand import count
from rules.shuffle import SECRET_BYTES


def shuffled_deck() -> Deck:
    """One deck, shuffled from a new random secret."""
    return sealed_deck(secrets.token_bytes(SECRET_BYTES))


class Player:
    """A name, a hand and a streak. `session` plays the game, and `hand` is only a copy for display."""

    def __init__(self, name: str) -> None:
        self.name = clean_name(name)
        self.hand = BlackjackHand(self.name)
        self.session = Session()

    @property
    def streak(self) -> int:
        """Wins since the last loss."""
        return self.session.streak

    def deal(self, deck: Deck | None = None) -> None:
        """Starts a classic hand, from a newly shuffled deck unless one is given."""
        round = self.session.deal(shuffled_deck() if deck is None else deck)
        self.hand.cards = list(round.view().seats[0].hands[0].cards)

    def play(self, move: Move) -> None:
        """Makes a move in the open hand."""
        round = self.session.play(move)
        self.hand.cards = list(round.view().seats[0].hands[0].cards)


def output_player(player: Player) -> None:
    """Prints the name, the cards and the total."""
    output_hand(player.hand)


def output_hand(hand: BlackjackHand) -> None:
    """Prints a hand's label, its cards and its total."""
    total, soft = count(hand.cards)
    kind = "soft " if soft and not hand.isaBlackjack() else ""
    say(f"{hand.getLabel()}: {str(hand) or 'no cards'} (total {kind}{total})", "cyan")
