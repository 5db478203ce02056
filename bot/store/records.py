"""What is stored. A field has the name of its column, unless it gives that as `name`."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from msgspec import Struct, field

from rules import Move, Rules
from rules.round import Play
from rules.view import RoundView

DIRECT_MESSAGES = 0  # In place of a server's id.
TOP = 5  # How many places a board shows.


class SavedServer(Struct):
    """What a server's admins have chosen, and where its calendar stands."""

    settings: dict[str, Any] = field(default_factory=dict)  # Only those that they have changed.
    earliest_day: int = 0  # Its date when its time zone last changed. The date never goes back.
    moderator_role: int | None = None
    settled_week: int = 0  # The last week whose winners have been recorded.


class WeekStreak(NamedTuple):
    current: int
    best: int


class SavedPlayer(Struct):
    """One user in one server."""

    user: int
    server: int
    name: str
    next_secret: bytes
    last_command: int = 0  # The newest interaction that asked for a deal.
    latest_round: int | None = None  # Their latest solo round, open or finished.
    last_finished: int | None = None  # Their latest finished round, solo or at a table.
    streak: int = 0
    best: int = 0
    best_round: int | None = None  # The round that set `best`.
    best_event: int = 0  # Orders equal bests: the earlier is ahead.
    chips: int | None = None  # None until they first use chips.
    chips_event: int = 0  # Orders equal balances, and numbers the ledger's latest entry.
    on_chips_board: bool = field(default=False, name="has_bet")  # Once they have bet, or won a prize.
    daily_day: int = 0  # The day of their last /daily.
    daily_command: int = 0  # Its interaction.
    dealt_from: int | None = None  # The round whose button dealt their latest round.
    banned: bool = False
    climb_round: int | None = None  # The last round that took them up the week's top five.
    climb_place: int | None = None  # The place that it took them to.
    last_bet: int = 0
    decided_deals: int = 0  # How many solo rounds in a row, up to the latest, ended on the deal.
    hands_dealt: int = 0  # Solo.
    soft_round: int | None = None  # The round in which "soft" was explained to them.
    first_bet_round: int | None = None  # Solo. It explains the casino's moves. 0 is from before format 3.
    tips: str = ""  # Those that they have met, oldest first, with spaces between.
    tip_hand: int = 0  # What `hands_dealt` was at the latest tip.
    lost_streak: int = 0  # The streak that their latest solo round ended, if it did.
    last_table_round: int = 0  # The latest round into which a table has dealt them.
    # These describe the last week in which they played, which may be long past. Use `streak_in`.
    _week: int = field(default=0, name="week")
    _week_streak: int = field(default=0, name="week_streak")
    _week_best: int = field(default=0, name="week_best")

    def streak_in(self, week: int) -> WeekStreak:
        """Their current and best streak in this week: zero, unless it is the last in which they played."""
        return WeekStreak(self._week_streak, self._week_best) if week == self._week else WeekStreak(0, 0)

    def set_streak_in(self, week: int, streak: int) -> None:
        """Records their current streak in this week, and raises their best to match."""
        self._week_best = max(streak, self.streak_in(week).best)
        self._week, self._week_streak = week, streak

    def last_played_in(self, week: int) -> bool:
        return week == self._week


class SavedRound(Struct):
    """All that is needed to replay a round, and its result once it is over."""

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
    plays: Sequence[Play] = field(default_factory=list, name="moves")
    result: RoundView | None = None
    ended_at: float | None = None
    tournament: int | None = None

    def bet_of(self, user: int) -> int:
        return self.bets[self.users.index(user)]


class TableSeat(Struct):
    """Someone at a table, and their bet for the next round."""

    user: int
    bet: int
    joined: bool = True  # If not, the seat is kept for them only until the next deal.


class SeatEvent(StrEnum):
    """What became of a seat."""

    LEFT = "left"
    TIMED_OUT = "timed_out"
    NO_ANSWER = "no_answer"  # To the offer of insurance.
    TOO_FEW_CHIPS = "too_few_chips"
    OUTSIDE_LIMITS = "outside_limits"
    CHIPS_OFF = "chips_off"
    SAT_OUT = "sat_out"  # They had not joined when the round was dealt.
    BANNED = "banned"


class Note(Struct):
    """Something that happened to a seat, which the table's message tells."""

    user: int
    event: SeatEvent
    bet: int | None = None  # The bet that they last chose, if they have lost their seat since the deal.


class Table(Struct):
    """A channel's table."""

    id: int
    server: int
    channel: int
    bet: int  # The opening bet. It caps what format 2's Join, whose id has no amount, may stake.
    locale: str  # The language of whoever opened it.
    message: int | None = None
    round: int | None = None  # The open round, or the last.
    version: int = 0  # Grows with each change that players can see.
    seats: list[TableSeat] = field(default_factory=list)  # In the order in which they were taken.
    notes: list[Note] = field(default_factory=list)  # Since the last deal.
    dealing: bool = False  # Whether the timer is counting down to a deal.
    decided_deals: int = 0  # How many rounds in a row, up to the latest, ended on the deal.
    timer: int = 0  # Grows whenever the timer starts again, so that an old timeout is ignored.
    seconds: int = 0  # How long the timer runs.
    deadline: float = 0  # When the timer runs out, for players to see.

    @property
    def users(self) -> set[int]:
        """Everyone whom its seats and notes name."""
        return {seat.user for seat in self.seats} | {note.user for note in self.notes}

    @property
    def awaited(self) -> list[TableSeat]:
        """Last round's stakers who have neither joined again nor left."""
        return [seat for seat in self.seats if seat.bet and not seat.joined]

    def add_note(self, note: Note) -> None:
        """It replaces a note of the same event for the same user."""
        self.notes = [*(old for old in self.notes if (old.user, old.event) != (note.user, note.event)), note]

    def seat_of(self, user: int) -> TableSeat | None:
        return next((seat for seat in self.seats if seat.user == user), None)


class LedgerEntry(NamedTuple):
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
    WINNERS = "winners"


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


class PuzzleTry(Struct):
    """One user's try at one day's puzzle, across all servers."""

    user: int
    day: int
    answers: list[Move] = field(default_factory=list)
    ranked: bool = True
    shared_by: int | None = None  # The interaction that shared it.
    run: int = 1  # How many puzzles in a row end with this one, once it is finished.


class Announcement(Struct):
    """Where a server's weekly winners are posted, and each day's best at the puzzle if it wants them."""

    server: int
    channel: int
    locale: str
    week: int  # The last week that needs no post.
    puzzle: bool = False
    day: int = 0  # The last day that needs no post.
    error_code: int | None = field(default=None, name="refusal")  # Discord's, if that turned the posts off.
    due_at: float | None = None  # When to look for something to post.


class Reset(Struct):
    """What is left to do of a reset: the users with ids from `first_user` to `last_user`."""

    id: int
    server: int
    board: Board
    first_user: int
    last_user: int


class Deed(StrEnum):
    """What an admin or a moderator did."""

    GIVE = "give"
    BAN = "ban"
    UNBAN = "unban"
    RESET_STREAKS = "reset_streaks"
    RESET_CHIPS = "reset_chips"
    SETTINGS = "settings"
    ANNOUNCE = "announce"
    MODERATORS = "moderators"
    START_TOURNAMENT = "start_tournament"
    END_TOURNAMENT = "end_tournament"
    CALL_OFF_TOURNAMENT = "call_off_tournament"


class LogLine(Struct):
    """A line of /manage log."""

    id: int  # The interaction.
    server: int
    at: float
    admin: int
    deed: Deed
    user: int | None  # Whom it was about. 0 once they have been forgotten.
    details: dict[str, Any]


class Placed(NamedTuple):
    """A row of a result that is settled. Rows that have since been hidden leave gaps in the places."""

    place: int
    user: int
    name: str
    score: int


class TournamentState(StrEnum):
    OPEN = "open"
    COUNTING = "counting"  # It is over, and its open hands, places and prize are being settled.
    ENDED = "ended"
    CALLED_OFF = "called_off"


class Tournament(Struct):
    """Its terms never change, but for an early end."""

    id: int  # The interaction that started it.
    server: int
    channel: int
    locale: str  # The language of whoever started it.
    rules: Rules
    hands: int
    prize: int
    role: int | None  # Only its members may enter.
    ends_at: float
    due_at: float | None  # When to settle it, or to post its result. None once that is done.
    state: TournamentState = TournamentState.OPEN
    ended_by: int | None = None  # The admin who ended it early, or called it off.
    share: int | None = None  # What each winner gets. None until the entries have their places.
    message: int | None = None
    version: int = 0  # Grows with each change that its public message shows.

    def is_open(self, now: float) -> bool:
        """Whether hands can be played. Its state stays OPEN for a moment after its time is up."""
        return self.state is TournamentState.OPEN and now < self.ends_at


class Entry(Struct):
    """One player in one tournament."""

    server: int
    user: int
    tournament: int
    stack: int
    hands: int = 0  # How many have been dealt.
    latest_round: int | None = None
    playing: bool = False  # Whether that round is open.
    done: bool = False
    ended_on_deal: int = 0  # How many of their hands have.
    place: int | None = None  # Set at the end, for those who have bet.
    paid: bool = False  # Whether a winner has had their share.


class Winner(NamedTuple):
    """A row of the board of tournaments' winners."""

    ended_at: float
    name: str
    stack: int
