"""What is stored. A field has the name of its column."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct, field

from rules import Move, Rules
from rules.round import Play
from rules.view import RoundView

DIRECT_MESSAGES = 0  # In place of a server's id.
TOP = 5  # How many places a board shows.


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
    dealt_from: int | None = None  # The round whose button dealt their latest.
    banned: bool = False
    week: int = 0  # The one that the next two are for.
    week_streak: int = 0
    week_best: int = 0
    climb_round: int | None = None  # The last that took them up the week's top five, and to which place.
    climb_place: int | None = None
    last_bet: int = 0
    decided_deals: int = 0  # How many solo rounds in a row, up to the latest, ended on the deal.


class SavedRound(Struct):
    """All that is needed to replay a round, and its result once it is over. Copies share their lists."""

    id: int
    server: int
    table_id: int | None
    casino: bool
    rules: Rules
    hints: bool
    secret: bytes
    cut: str
    bets: Sequence[int]  # By seat. 0 is for fun.
    users: Sequence[int | None]  # By seat. None is a player who has been forgotten.
    plays: Sequence[Play] = field(default_factory=list)
    result: RoundView | None = None
    ended_at: float | None = None

    def bet_of(self, user: int) -> int:
        return self.bets[self.users.index(user)]


class TableSeat(Struct):
    user: int
    bet: int
    joined: bool = True  # If not, the place is only kept until the next deal.


class SeatEvent(StrEnum):
    """What became of a seat."""

    LEFT = "left"
    TIMED_OUT = "timed_out"
    NO_ANSWER = "no_answer"  # To the offer of insurance.
    TOO_FEW_CHIPS = "too_few_chips"
    OUTSIDE_LIMITS = "outside_limits"
    CHIPS_OFF = "chips_off"
    BANNED = "banned"


class Note(Struct):
    user: int
    event: SeatEvent


class Table(Struct):
    """A channel's table."""

    id: int
    server: int
    channel: int
    bet: int  # The opening bet, for which a newcomer's Join sits down.
    locale: str  # Its opener's.
    message: int | None = None
    round: int | None = None  # The open round, or the last.
    version: int = 0  # Grows with each change that players can see.
    seats: list[TableSeat] = field(default_factory=list)  # In the order in which they were taken.
    notes: list[Note] = field(default_factory=list)  # Since the last deal.
    staked: bool = False  # Whether any seat has ever had a bet.
    dealing: bool = False  # Whether its time is a countdown to a deal.
    decided_deals: int = 0  # How many rounds in a row, up to the latest, ended on the deal.
    timer: int = 0  # Grows each time that its time starts again.
    seconds: int = 0  # How long that time is.
    deadline: float = 0  # When it ends, for players to see.

    @property
    def users(self) -> set[int]:
        """Everyone whom its seats and notes name."""
        return {seat.user for seat in self.seats} | {note.user for note in self.notes}

    @property
    def awaited(self) -> list[TableSeat]:
        """Last round's stakers who have neither joined again nor left."""
        return [seat for seat in self.seats if seat.bet and not seat.joined]

    def seat_of(self, user: int) -> TableSeat | None:
        return next((seat for seat in self.seats if seat.user == user), None)


class Entry(NamedTuple):
    """A change of a balance."""

    amount: int
    reason: str
    round: int | None


class Tally(NamedTuple):
    """How a player's hands have ended."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    blackjacks: int = 0
    busts: int = 0
    net: int = 0  # Chips won less chips lost.

    @property
    def hands(self) -> int:
        return self.wins + self.draws + self.losses


class Board(StrEnum):
    STREAKS = "streaks"
    WEEK = "week"
    PUZZLE = "puzzle"
    CHIPS = "chips"


class Leader(NamedTuple):
    user: int
    score: int


class Score(NamedTuple):
    """A row of a board. Of equal scores, the lower tiebreak is ahead."""

    user: int
    name: str
    score: int
    tiebreak: int


class Question(Struct, frozen=True):
    """A position of the puzzle or the practice."""

    cards: str  # The hand and then the up card, with commas between.
    values: dict[Move, float]  # Each legal move's expected gain, in bets.


class Student(Struct):
    """One user's puzzle and practice, across all servers."""

    user: int
    day: int = 0  # Of their latest try at the puzzle.
    answers: list[Move] = field(default_factory=list)
    servers: list[int] = field(default_factory=list)  # On whose boards the try counts.
    ranked: bool = True
    shared_by: int | None = None  # The interaction that shared the try.
    finished_day: int = 0
    run: int = 0  # Puzzles finished on days in a row, up to `finished_day`.
    missed: list[str] = field(default_factory=list)  # The cards of the last questions that they got wrong.
    practice_question: int = 0  # The last that they answered, and how.
    practice_answer: Move | None = None


class Announcement(Struct):
    """Where a server's weekly winners are posted."""

    server: int
    channel: int
    locale: str
    week: int  # The last that was announced, or that ended before announcements were turned on.
    tried_at: float = 0


class Reset(Struct):
    """What is left to do of a reset: the users with ids from `first_user` to `last_user`."""

    id: int
    server: int
    board: Board
    first_user: int
    last_user: int
