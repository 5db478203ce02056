"""What a hand is worth in blackjack."""

from collections.abc import Sequence

from rules.cards import Card, Hand

BLACKJACK = 21


def score(points: int, has_ace: bool) -> tuple[int, bool]:
    """The total of cards worth `points` with aces as 1, and whether it is soft: an ace counts 11."""
    soft = has_ace and points + 10 <= BLACKJACK
    return (points + 10 if soft else points), soft


def count(cards: Sequence[Card]) -> tuple[int, bool]:
    """The total of these cards, and whether it is soft."""
    points, has_ace = 0, False
    for card in cards:
        points += card.value
        has_ace = has_ace or card.value == 1
    return score(points, has_ace)


def total(cards: Sequence[Card]) -> int:
    """The total of these cards, with an ace as 11 unless that busts."""
    return count(cards)[0]


def is_natural(cards: Sequence[Card], hands: int = 1) -> bool:
    """Whether this is 21 on the first two cards. After a split, with several `hands`, it never is."""
    return hands == 1 and len(cards) == 2 and total(cards) == BLACKJACK


class BlackjackHand(Hand):
    """A hand with a total. `<` and `>` compare totals, but equal totals do not make two hands `==`."""

    def getLabel(self) -> str:
        return self.label

    def total(self) -> int:
        """The total, with an ace as 11 unless that busts."""
        return total(self.cards)

    def isaBust(self) -> bool:
        return self.total() > BLACKJACK

    def isaBlackjack(self) -> bool:
        """Whether the total is 21, with any number of cards."""
        return self.total() == BLACKJACK

    def __cmp__(self, other: "BlackjackHand") -> int:
        """Positive, zero or negative, as this total is above, equal to or below the other."""
        return self.total() - other.total()

    # Python answers > and >= by swapping the sides of these two.
    def __lt__(self, other: "BlackjackHand") -> bool:
        return self.__cmp__(other) < 0 if isinstance(other, BlackjackHand) else NotImplemented

    def __le__(self, other: "BlackjackHand") -> bool:
        return self.__cmp__(other) <= 0 if isinstance(other, BlackjackHand) else NotImplemented
