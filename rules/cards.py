"""Cards, decks and hands, as any card game knows them."""

from collections.abc import Iterable
from dataclasses import dataclass, field

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("♣", "♦", "♥", "♠")
VALUES = range(1, 11)  # An ace is 1, and a picture card 10.
RANK_NAMES = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}
SUIT_NAMES = dict(zip(SUITS, ("Clubs", "Diamonds", "Hearts", "Spades"), strict=True))


@dataclass(frozen=True, slots=True)
class Card:
    """A playing card, such as `Card("9", "♦")`. Its `value` counts an ace as 1."""

    rank: str
    suit: str
    value: int = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.rank not in RANKS:
            raise ValueError(f"{self.rank!r} is not a rank: use A, 2 to 10, J, Q or K.")
        if self.suit not in SUITS:
            raise ValueError(f"{self.suit!r} is not a suit: use ♣, ♦, ♥ or ♠.")
        object.__setattr__(self, "value", min(RANKS.index(self.rank) + 1, 10))

    @staticmethod
    def parse(text: str) -> "Card":
        """Reads a rank and a suit, as in `9D`, `10h` or `K♠`."""
        # Phones add a variation selector to a suit, to draw it as an emoji.
        card = _SPELLINGS.get(text.strip().upper().removesuffix("\ufe0f"))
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


# The sealed shuffle starts from this order, so it can never change.
PACK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)
CARD_OF_VALUE = {card.value: card for card in PACK[: len(VALUES)]}  # For when suits do not matter.
_SPELLINGS = {card.rank + suit: card for card in PACK for suit in (card.suit, SUIT_NAMES[card.suit][0])}


class Deck:
    """Cards in the order in which they will be dealt. `Deck()` is one new pack, in order."""

    def __init__(self, cards: Iterable[Card] = PACK) -> None:
        self.cards = list(cards)

    def __len__(self) -> int:
        return len(self.cards)

    def draw(self) -> Card:
        """Takes the top card, or raises `IndexError`."""
        if not self.cards:
            raise IndexError("The deck is empty.")
        return self.cards.pop(0)

    def stack(self, top: Iterable[Card]) -> None:
        """Moves these cards to the top, in this order."""
        stacked, rest = list(top), self.cards.copy()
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

    def __init__(self, label: str = "", cards: Iterable[Card] = ()) -> None:
        self.label = label
        self.cards = list(cards)

    def add_card(self, card: Card) -> None:
        self.cards.append(card)

    def __str__(self) -> str:
        return ", ".join(map(str, self.cards))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.label!r}, {self.cards!r})"
