"""Rounds and tables to rows and back. The JSON here is part of the stored format."""

from functools import lru_cache
from typing import Any

from msgspec import json, structs

from bot.store.records import SavedRound, Table
from rules import Card, Outcome, Rules
from rules.cards import PACK
from rules.round import Play
from rules.view import HandView, RoundView, SeatView

Row = tuple[Any, ...]

_CARDS = {card.short: card for card in PACK}
_plays = json.Decoder(list[Play])


def to_json(value: object) -> str:
    return json.encode(value).decode()


def round_row(saved: SavedRound) -> Row:
    result = saved.result and _result_json(saved.result)
    return (
        *(saved.id, saved.server, saved.table_id, to_json(saved.rules), saved.hints, saved.secret, saved.cut),
        *(saved.bet, len(saved.users), to_json(saved.plays), result, saved.ended_at),
    )


def round_from(row: Row, seating: str) -> SavedRound:
    """`seating` is a JSON object of users by seat."""
    id, server, table_id, rules, hints, secret, cut, bet, seats, moves, result, ended_at = row
    seated = json.decode(seating)
    users = [seated.get(str(position)) for position in range(seats)]
    return SavedRound(
        *(id, server, table_id, _rules(rules), bool(hints), secret, cut, bet, users),
        *(_plays.decode(moves), result and _result(result), ended_at),
    )


def table_row(table: Table) -> Row:
    return (*structs.astuple(table)[:-2], to_json(table.sitters), to_json(table.absent))


def table_from(row: Row) -> Table:
    return Table(*row[:-2], *map(json.decode, row[-2:]))


@lru_cache(maxsize=64)
def _rules(text: str) -> Rules:
    return json.decode(text, type=Rules)


def _result_json(view: RoundView) -> str:
    seats = [
        {
            "hands": [[_spell(hand.cards), hand.bet, hand.outcome, hand.payout] for hand in seat.hands],
            "insurance": [seat.insurance, seat.insurance_payout],
        }
        for seat in view.seats
    ]
    return to_json({"dealer": _spell(view.dealer), "seats": seats})


def _result(text: str) -> RoundView:
    result, seats = json.decode(text), []
    for seat in result["seats"]:
        hands = [HandView(_read(cards), bet, Outcome(end), paid) for cards, bet, end, paid in seat["hands"]]
        seats.append(SeatView(tuple(hands), *seat["insurance"]))
    return RoundView(_read(result["dealer"]), tuple(seats))


def _spell(cards: tuple[Card, ...]) -> str:
    return " ".join([card.short for card in cards])


def _read(text: str) -> tuple[Card, ...]:
    return tuple([_CARDS[word] for word in text.split()])
