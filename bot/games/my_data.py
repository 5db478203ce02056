"""My data: all that is stored about one user, read in steps between which clicks pass.

It goes by the tables' declarations. What leaves here holds no other person's id, no hidden card, and no
secret of a round that is still open.
"""

import dataclasses
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from msgspec import Struct, structs

from bot.games import rounds
from bot.games.context import Caller, Context
from bot.games.verify import AFTER_EVERY_ROUND
from bot.store.database import Row
from bot.store.declarations import DECLARED, OnForget, StoredTable
from bot.store.queries.privacy import UserRows
from bot.store.queries.rounds import SEATS, SavedRound
from rules import Card, Move, seal
from rules.view import SeatView

READ_STEP = 200  # Rows read in one step.


class Who(Enum):
    """Stands for a user's id, in a row that can name several people."""

    THE_USER = auto()
    SOMEONE_ELSE = auto()


class OwnRow(NamedTuple):
    """What a user may see of a row that names them."""

    table: str
    server: int | None  # None for what is shared between servers.
    columns: dict[str, Any]  # Its JSON is plain lists and dicts.


class OwnHand(Struct, frozen=True):
    """A round, as one of its players may see it, without the other seats."""

    server: int
    number: int
    ended_at: float | None
    casino: bool
    table: int | None
    tournament: int | None
    dealer: Sequence[Card]  # Those that are face up.
    seat: SeatView
    moves: Sequence[Move]
    match_points: int | None  # Only if this round ended a match.
    decks: int
    cut: str
    seal: str
    secret: bytes | None  # None while the round is open.


class Hands(NamedTuple):
    """A player's rounds of one game that are still to be read."""

    server: int
    casino: bool
    before: int = AFTER_EVERY_ROUND


Unread = UserRows | Hands


class Page(NamedTuple):
    """What one step has read, and what it has left to read there."""

    user: int
    rows: Sequence[OwnRow] = ()
    played: Sequence[SavedRound] = ()
    rest: Unread | None = None

    def records(self) -> Iterator[OwnRow | OwnHand]:
        """It replays some rounds, so call it off the event loop."""
        yield from self.rows
        for saved in self.played:
            yield _own_hand(saved, saved.users.index(self.user))


async def pages(run: Callable[..., Awaitable[Any]]) -> AsyncIterator[Page]:
    """All of a user's data. `run` runs one action for that user, as `Request.run` does."""
    unread: list[Unread] = await run(_all_unread)
    while unread:
        page: Page = await run(_read, unread.pop())
        yield page
        if page.rest:
            unread.append(page.rest)


async def _all_unread(ctx: Context, caller: Caller) -> list[Unread]:
    """Every place in which something may be stored about the caller."""
    servers, unread = await ctx.tx.privacy.servers_of(caller.user), list[Unread]()
    for table in DECLARED.values():
        for column, on_forget in table.users.items():
            if table is SEATS:  # A seat is nothing without its round.
                unread += [Hands(server, casino) for server in servers for casino in (False, True)]
            elif on_forget is OnForget.DELETE_WITH_PLAYER:
                unread += [UserRows(table, column, server) for server in servers]
            else:
                unread.append(UserRows(table, column))
    return unread


async def _read(ctx: Context, caller: Caller, unread: Unread) -> Page:
    """Reads the next few records in one place."""
    user = caller.user
    if isinstance(unread, Hands):
        played = await ctx.tx.rounds.before(unread.server, user, unread.casino, unread.before, READ_STEP)
        is_full = len(played) == READ_STEP
        return Page(user, played=played, rest=unread._replace(before=played[0].id) if is_full else None)
    found, table = await ctx.tx.privacy.rows_naming(user, unread, READ_STEP), unread.table
    rows = [_own_row(table, unread.column, row, user) for row in found]
    is_full = len(found) == READ_STEP
    return Page(user, list(filter(None, rows)), rest=unread._replace(after=found[-1]) if is_full else None)


def _own_row(table: StoredTable, found_by: str, stored: Row, user: int) -> OwnRow | None:
    """None if the row does not name the user after all, or is read under another of its columns."""
    row = {column: _plain(value) for column, value in table.decoded(stored).items()}
    if OnForget.EDIT_JSON in table.users.values():
        # People share this row, and only their own parts of its JSON are about them.
        row = {column: row[column] for column in (*table.key, table.server, *table.users) if column}
    naming = []
    for column, on_forget in table.users.items():
        if on_forget is OnForget.EDIT_JSON:
            row[column] = [item | {"user": Who.THE_USER} for item in row[column] if item["user"] == user]
            names_user = bool(row[column])
        elif on_forget is OnForget.KEEP_HASH:
            names_user = column == found_by
        elif row[column] is not None:
            names_user = row[column] == user
            row[column] = Who.THE_USER if names_user else Who.SOMEONE_ELSE
        else:
            names_user = False
        if names_user:
            naming.append(column)
    if naming[:1] != [found_by]:
        return None
    server = row.pop(table.server) if table.server else None
    if found_by in table.key and len(table.users) == 1:
        del row[found_by]  # The whole file is about this user.
    shown = {column: value for column, value in row.items() if not isinstance(value, bytes)}
    return OwnRow(table.name, server, shown)


def _plain(value: Any) -> Any:
    """The value, with each record in it as a dict by the names of its fields."""
    if isinstance(value, Struct):
        value = structs.asdict(value)
    elif dataclasses.is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value


def _own_hand(saved: SavedRound, seat: int) -> OwnHand:
    view = saved.result or rounds.replay(saved).view()
    if len(saved.users) == 1:
        moves = [play.move for play in saved.plays]
    else:  # Only a replay tells whose move each was.
        moves = [decision.move for decision in rounds.replay(saved).decisions() if decision.seat == seat]
    return OwnHand(
        server=saved.server,
        number=saved.id,
        ended_at=saved.ended_at,
        casino=saved.casino,
        table=saved.table_id,
        tournament=saved.tournament,
        dealer=view.dealer,
        seat=view.seats[seat],
        moves=moves,
        match_points=saved.final_score[seat] if saved.final_score else None,
        decks=saved.rules.decks,
        cut=saved.cut,
        seal=seal(saved.secret),
        secret=saved.secret if saved.result else None,
    )
