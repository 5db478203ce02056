"""`Rules`, and the two games that the bot offers: `CLASSIC` and `CASINO`."""

import warnings
from dataclasses import dataclass

MAX_DECKS = 8
MAX_HANDS = 4
DEALER_STANDS_ON = 17


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The rules of a game. The defaults are classic. Make a variant with `dataclasses.replace`."""

    decks: int = 1
    hit_soft_17: bool = False
    naturals: bool = False  # The dealer checks for a natural, and a natural beats any other 21.
    natural_pays: tuple[int, int] = (1, 1)  # (3, 2) pays 3 for each 2 staked. It needs `naturals`.
    double: bool = False
    max_hands: int = 1  # Above 1, pairs may be split.
    surrender: bool = False
    insurance: bool = False

    def __post_init__(self) -> None:
        if not 1 <= self.decks <= MAX_DECKS:
            raise ValueError(f"A shoe has 1 to {MAX_DECKS} decks, not {self.decks}.")
        if not 1 <= self.max_hands <= MAX_HANDS:
            raise ValueError(f"A seat has 1 to {MAX_HANDS} hands, not {self.max_hands}.")
        if min(self.natural_pays) < 1:
            raise ValueError(f"A natural pays at odds such as (3, 2), not {self.natural_pays}.")
        if (self.insurance or self.surrender) and not self.naturals:
            raise ValueError("Insurance and surrender need the dealer's check for naturals.")
        if self.natural_pays[0] != self.natural_pays[1] and not self.naturals:
            warnings.warn("natural_pays does nothing unless naturals=True.", stacklevel=3)

    @property
    def is_casino(self) -> bool:
        """Whether advice treats these as the casino game, in which moves are compared in chips."""
        return self.double

    def dealer_draws(self, total: int, soft: bool) -> bool:
        """Whether the dealer must take another card on this total."""
        return total < DEALER_STANDS_ON or (total == DEALER_STANDS_ON and soft and self.hit_soft_17)


CLASSIC = Rules()
CASINO = Rules(
    decks=6, naturals=True, natural_pays=(3, 2), double=True, max_hands=4, surrender=True, insurance=True
)
