"""Cards, decks and hands, with none of blackjack's rules."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Protocol

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("♣", "♦", "♥", "♠")
VALUES = range(1, 11)  # An ace is 1, and a picture card 10.
RANK_NAMES = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}
SUIT_NAMES = dict(zip(SUITS, ("Clubs", "Diamonds", "Hearts", "Spades"), strict=True))
# Each way to write a rank or a suit, in capitals. Phones add U+FE0F to a suit, to draw it as an emoji.
RANK_SPELLINGS = {rank: rank for rank in RANKS} | {"T": "10"}
_SUIT_SPELLINGS = {text: suit for suit in SUITS for text in (suit, suit + "\ufe0f", SUIT_NAMES[suit][0])}


@dataclass(frozen=True, slots=True)
class Card:
    """A playing card, such as `Card("9", "D")` or `Card("9", "♦")`. Its `value` counts an ace as 1."""

    rank: str
    suit: str
    value: int = field(init=False, compare=False)

    def __post_init__(self) -> None:
        rank, suit = RANK_SPELLINGS.get(str(self.rank).upper()), _SUIT_SPELLINGS.get(str(self.suit).upper())
        if rank is None:
            raise ValueError(f"{self.rank!r} is not a rank: use A, 2 to 10, T, J, Q or K.")
        if suit is None:
            raise ValueError(f"{self.suit!r} is not a suit: use C, D, H or S, or ♣, ♦, ♥ or ♠.")
        object.__setattr__(self, "rank", rank)
        object.__setattr__(self, "suit", suit)
        object.__setattr__(self, "value", min(RANKS.index(rank) + 1, 10))

    @staticmethod
    def parse(text: str) -> "Card":
        """Reads a rank and a suit, as in `9D`, `10h`, `Th` or `K♠`."""
        card = _CARD_SPELLINGS.get(text.strip().upper())
        if card is None:
            raise ValueError(
                f"{text!r} is not a card. Ranks are A, 2 to 10, J, Q and K, "
                "and suits are C, D, H and S, as in 9D."
            )
        return card

    @property
    def short(self) -> str:
        """Such as `9♦`."""
        return self.rank + self.suit

    def __str__(self) -> str:
        return f"{RANK_NAMES.get(self.rank, self.rank)} of {SUIT_NAMES[self.suit]}"

    def __repr__(self) -> str:
        return f"Card({self.rank!r}, {self.suit!r})"


# The sealed shuffle starts from this order, so it can never change.
PACK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)
CARD_OF_VALUE = {card.value: card for card in PACK[: len(VALUES)]}  # For when suits do not matter.
_CARD_SPELLINGS = {rank + suit: Card(rank, suit) for rank in RANK_SPELLINGS for suit in _SUIT_SPELLINGS}

Cards = Iterable[Card] | str  # Text is such as "9D 2C" or "9D, 2C".


def card_list(cards: Cards) -> list[Card]:
    """A new list of these cards, which are parsed if they are text."""
    if isinstance(cards, str):
        return [Card.parse(word) for word in cards.replace(",", " ").split()]
    return list(cards)


def _card_text(cards: Iterable[Card]) -> str:
    return " ".join(card.short for card in cards)


class Shuffler(Protocol):
    """A source of randomness, such as `random.Random(7)` or the `random` module."""

    def shuffle(self, items: list[Any], /) -> None: ...


class Deck:
    """Cards in the order in which they will be dealt. `Deck(decks=6)` is six unshuffled packs."""

    def __init__(self, cards: Cards = PACK, *, decks: int = 1) -> None:
        self.cards = card_list(cards) * decks

    def __len__(self) -> int:
        return len(self.cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({_card_text(self.cards)!r})"

    def shuffle(self, rng: Shuffler) -> None:
        """Shuffles the cards in place, as in `deck.shuffle(random.Random(7))`."""
        rng.shuffle(self.cards)

    def draw(self) -> Card:
        """Takes the top card, or raises `IndexError`."""
        if not self.cards:
            raise IndexError("The deck is empty.")
        return self.cards.pop(0)

    def stack(self, top: Cards) -> None:
        """Moves these cards to the top in this order, as in `deck.stack("9D 2C")`."""
        stacked, rest = card_list(top), self.cards.copy()
        for card in stacked:
            if card not in rest:
                raise ValueError(
                    f"The {card} is repeated: the deck holds {self.cards.count(card)}, "
                    f"not {stacked.count(card)}."
                )
            rest.remove(card)
        self.cards = stacked + rest


class Hand:
    """Someone's cards, in the order dealt."""

    def __init__(self, label: str = "", cards: Cards = ()) -> None:
        self.label = label
        self.cards = card_list(cards)

    def add_card(self, card: Card) -> None:
        self.cards.append(card)

    def __str__(self) -> str:
        return ", ".join(map(str, self.cards))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.label!r}, {_card_text(self.cards)!r})"
