"""The queries for tables."""

from enum import StrEnum

from msgspec import Struct, field

from bot.store.buffer import Queries
from bot.store.declarations import OnForget, RecordTable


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
    INVITED = "invited"  # By whoever opened the table.


class Note(Struct):
    """Something that happened to a seat, which the table's message tells."""

    user: int
    event: SeatEvent


class Guest(Struct):
    """What a table remembers of someone who has sat at it, for as long as it is open."""

    user: int
    bet: int = 0  # The last that they chose.
    points: int = 0  # In the present match.


class Table(Struct):
    """A channel's table."""

    id: int
    server: int
    channel: int
    locale: str  # The language of whoever opened it.
    message: int | None = None
    round: int | None = None  # The open round, or the last.
    version: int = 0  # Grows with each change that players can see.
    seats: list[TableSeat] = field(default_factory=list)  # In the order in which they were taken.
    notes: list[Note] = field(default_factory=list)  # Since the last deal.
    guests: list[Guest] = field(default_factory=list)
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
        """Adds the note, in place of any with the same user and event."""
        self.notes = [*(old for old in self.notes if old != note), note]

    def seat_of(self, user: int) -> TableSeat | None:
        return next((seat for seat in self.seats if seat.user == user), None)

    def find_guest(self, user: int | None) -> Guest | None:
        """None for someone who has never sat here."""
        return next((guest for guest in self.guests if guest.user == user), None)

    def guest(self, user: int) -> Guest:
        """The record of a user who sits here, which is added if they are new."""
        if (guest := self.find_guest(user)) is None:
            self.guests.append(guest := Guest(user))
        return guest

    def remove(self, user: int) -> None:
        """Takes the user's seat and their points, if they have any. Their bet is still remembered."""
        self.seats = [seat for seat in self.seats if seat.user != user]
        if guest := self.find_guest(user):
            guest.points = 0

    def has_left(self, user: int) -> bool:
        """Whether the user has left, or been banned, since the last deal."""
        return any(Note(user, event) in self.notes for event in (SeatEvent.LEFT, SeatEvent.BANNED))


_TABLES = RecordTable(
    "tables",
    Table,
    key=["id"],
    users={"seats": OnForget.EDIT_JSON, "notes": OnForget.EDIT_JSON, "guests": OnForget.EDIT_JSON},
    server="server",
    expired=None,
)


class Tables(Queries):
    """Only open tables are stored."""

    async def get(self, number: int) -> Table | None:
        return await self._sql.get(_TABLES, number)

    async def in_channel(self, channel: int) -> Table | None:
        return next(iter(await self._sql.find(_TABLES, "channel = :channel", channel=channel)), None)

    async def in_server(self, server: int) -> list[Table]:
        return await self._sql.find(_TABLES, "server = :server", server=server)

    async def naming(self, user: int) -> list[Table]:
        """The tables, in any server, that have a seat, a note or a guest's record for the user."""
        mentions = "seats LIKE :named OR notes LIKE :named OR guests LIKE :named"
        found = await self._sql.find(_TABLES, mentions, named=f"%:{user},%")
        return [table for table in found if user in table.users or table.find_guest(user)]

    async def page(self, after: int, most: int) -> list[tuple[int, int]]:
        """The number and the server of the next tables after this number."""
        found = await self._sql.read(
            "SELECT id, server FROM tables WHERE id > :after ORDER BY id LIMIT :most", after=after, most=most
        )
        return [(row["id"], row["server"]) for row in found]

    def save(self, table: Table) -> None:
        self._sql.save(_TABLES, table)

    async def close(self, table: Table) -> None:
        await self._sql.delete(_TABLES, table.id)
