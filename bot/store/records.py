"""What is stored. A field has the name of its column."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct, field

from rules import Rules
from rules.round import Play
from rules.view import RoundView

DIRECT_MESSAGES = 0  # In place of a server's id.


class SavedPlayer(Struct):
    """One user in one server."""

    user: int
    server: int
    name: str
    next_secret: bytes
    last_command: int = 0  # The newest interaction that asked for a deal.
    latest_round: int | None = None  # Solo.
    last_finished: int | None = None  # Solo or at a table.
    streak: int = 0
    best: int = 0
    best_round: int | None = None
    best_event: int = 0
    chips: int | None = None  # None until they first use chips.
    chips_event: int = 0
    has_bet: bool = False
    daily_day: int = 0
    daily_command: int = 0


class SavedRound(Struct):
    """All that is needed to replay a round, and its result once it is over."""

    id: int
    server: int
    table_id: int | None
    rules: Rules
    hints: bool
    secret: bytes
    cut: str
    bet: int
    users: list[int | None]  # By seat. None is a player who has been forgotten.
    plays: list[Play] = field(default_factory=list)
    result: RoundView | None = None
    ended_at: float | None = None


class Table(Struct):
    """A channel's table."""

    id: int
    server: int
    channel: int
    bet: int
    deadline: float
    locale: str = "en-US"  # Its opener's.
    message: int | None = None
    round: int | None = None
    version: int = 0  # Grows with each change that players can see.
    sitters: list[int] = field(default_factory=list)
    absent: list[int] = field(default_factory=list)


class Tally(NamedTuple):
    """How a player's hands have ended."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    blackjacks: int = 0
    busts: int = 0

    @property
    def hands(self) -> int:
        return self.wins + self.draws + self.losses


class Board(StrEnum):
    STREAKS = "streaks"
    CHIPS = "chips"


class Score(NamedTuple):
    user: int
    name: str
    score: int
