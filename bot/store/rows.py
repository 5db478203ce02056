"""Records to rows and back, by the names of their columns. The JSON here is part of the stored format."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Generic, TypeVar, cast, get_origin

import msgspec
from msgspec import Struct, json, structs

from bot.store.database import Insert, Row
from bot.store.records import SavedRound
from rules import Card, Outcome, Rules
from rules.cards import PACK
from rules.view import HandView, RoundView, SeatView

R = TypeVar("R", bound=Struct)

_CARDS = {card.short: card for card in PACK}


class RecordTable(Generic[R]):
    """The table in which a kind of record is stored, and the columns of its primary key."""

    def __init__(self, name: str, kind: type[R], key: Sequence[str]) -> None:
        self.name, self.kind, self.key = name, kind, key
        self.select = f"SELECT {listed(columns_of(kind), name)} FROM {name}"
        self.by_key = f"{self.select} WHERE " + " AND ".join(f'"{column}" = :{column}' for column in key)
        self.upsert = upsert(name, columns_of(kind), key)


def listed(columns: Iterable[str], table: str) -> str:
    """The columns for a SELECT. They are quoted, since in PostgreSQL a bare `user` is the role's name."""
    return ", ".join(f'{table}."{column}"' for column in columns)


def insert(table: str, columns: Sequence[str], on_conflict: str = "") -> Insert:
    """Adds a row."""
    return Insert(table, tuple(columns), on_conflict)


def upsert(table: str, columns: Sequence[str], key: Sequence[str]) -> Insert:
    """Adds a row, or updates the one with its `key`."""
    target = ", ".join(f'"{column}"' for column in key)
    changes = ", ".join(f'"{c}" = excluded."{c}"' for c in columns if c not in key)
    return insert(table, columns, f"ON CONFLICT ({target}) DO UPDATE SET {changes}")


def columns_of(record: type[Struct]) -> tuple[str, ...]:
    """The columns in which a kind of record is stored."""
    return record.__struct_encode_fields__


# A round's `users` are in `seats`.
ROUND_COLUMNS = tuple(column for column in columns_of(SavedRound) if column != "users")


def to_json(value: object) -> str:
    return json.encode(value).decode()


def row_of(record: Struct) -> Row:
    """A record's fields, with each list, dict and set of rules as JSON."""
    row = dict(zip(columns_of(type(record)), structs.astuple(record), strict=True))
    for column in _json_columns(type(record)):
        row[column] = to_json(row[column])
    return row


def record_from(row: Row, kind: type[R]) -> R:
    """The reverse of `row_of`. Columns that the record lacks are ignored."""
    if columns := _json_columns(kind):
        row = row | {column: json.decode(row[column]) for column in columns}
    return msgspec.convert(row, kind, strict=False)  # SQLite's booleans are 0 and 1.


def round_row(saved: SavedRound) -> Row:
    """A round's row in `rounds`, with `users` beside it. Those are stored in `seats`."""
    return structs.asdict(saved) | {
        "rules": to_json(saved.rules),
        "bets": to_json(saved.bets),
        "moves": to_json(saved.plays),
        "result": _result_json(saved.result) if saved.result else None,
        "users": dict(enumerate(saved.users)),
    }


def round_from(row: Row) -> SavedRound:
    """The reverse of `round_row`."""
    bets = json.decode(row["bets"])
    decoded = {
        "rules": _rules(row["rules"]),
        "bets": bets,
        "moves": json.decode(row["moves"]),
        "result": _result(row["result"], bets) if row["result"] else None,
        "users": [row["users"].get(position) for position in range(len(bets))],
    }
    return msgspec.convert(row | decoded, SavedRound, strict=False)


@lru_cache
def _json_columns(kind: object) -> list[str]:
    fields = structs.fields(cast(type[Struct], kind))
    return [f.encode_name for f in fields if (get_origin(f.type) or f.type) in (list, dict, Rules)]


@lru_cache(maxsize=64)
def _rules(text: str) -> Rules:
    return json.decode(text, type=Rules)


def _result_json(view: RoundView) -> str:
    seats = [
        {
            "hands": [[_spell(h.cards), h.bet, h.outcome, h.payout, h.doubled] for h in seat.hands],
            "insurance": [seat.insurance, seat.insurance_payout],
        }
        for seat in view.seats
    ]
    return to_json({"dealer": _spell(view.dealer), "seats": seats})


def _result(text: str, bets: Sequence[int]) -> RoundView:
    result, seats = json.decode(text), []
    for seat, seats_bet in zip(result["seats"], bets, strict=True):
        hands = [
            # Formats 1 and 2 did not store `doubled`, and only a hand's bet tells it.
            HandView(_read(cards), bet, Outcome(end), paid, doubled[0] if doubled else bet > seats_bet)
            for cards, bet, end, paid, *doubled in seat["hands"]
        ]
        seats.append(SeatView(tuple(hands), *seat["insurance"]))
    return RoundView(_read(result["dealer"]), tuple(seats))


def _spell(cards: tuple[Card, ...]) -> str:
    return " ".join([card.short for card in cards])


def _read(text: str) -> tuple[Card, ...]:
    return tuple([_CARDS[word] for word in text.split()])
