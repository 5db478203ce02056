"""Rounds, and who sat in each. Their JSON is part of the stored format."""

from collections.abc import Sequence
from functools import lru_cache

import msgspec
from msgspec import Struct, field, json, structs

from bot.store import rows
from bot.store.buffer import Queries
from bot.store.database import Row
from bot.store.declarations import OnForget, StoredTable
from rules import Card, Outcome, Rules
from rules.cards import PACK
from rules.round import Play
from rules.view import HandView, RoundView, SeatView

_CARDS = {card.short: card for card in PACK}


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
    final_score: Sequence[int] | None = None  # Each seat's points, if this round ended a match.
    # The indexes in `plays` of the moves that the bot made for absent players.
    idle_moves: Sequence[int] = ()

    def bet_of(self, user: int) -> int:
        return self.bets[self.users.index(user)]


# A round names its users only in `seats`, whose rows go when the round does.
ROUNDS = StoredTable("rounds", key=["id"], users={}, server="server", expired="ended_at < :oldest_time")
SEATS = StoredTable(
    "seats",
    key=["round", "position"],
    users={"user": OnForget.DELETE_WITH_PLAYER},
    server="server",
    expired=None,
)
ROUND_COLUMNS = tuple(column for column in rows.columns_of(SavedRound) if column != "users")
_READ_ROUNDS = f"""
    SELECT {rows.listed(ROUND_COLUMNS, "rounds")}, seats.position, seats."user"
    FROM rounds LEFT JOIN seats ON seats.round = rounds.id"""
_SAVE_ROUND = rows.upsert("rounds", ROUND_COLUMNS, ROUNDS.key)
_ADD_SEAT = rows.insert("seats", ["round", "position", "server", "user", "casino"])


class Rounds(Queries):
    """Solo rounds, tables' rounds and tournaments' hands share one series of numbers."""

    async def get(self, number: int | None) -> SavedRound | None:
        """None if there is no such round, or it has been deleted."""
        key, known = (ROUNDS.name, number), self._sql.known
        if number and key not in known:
            known[key] = next(iter(await self._rows("rounds.id = :number", number=number)), None)
        return _round_from(row) if (row := known.get(key)) else None

    def add_seats(self, saved: SavedRound) -> None:
        """Records who plays a new round."""
        round = {"round": saved.id, "server": saved.server, "casino": saved.casino}
        for position, user in enumerate(saved.users):
            self._sql.hold(_ADD_SEAT, round | {"position": position, "user": user})

    def save(self, saved: SavedRound) -> None:
        self._sql.hold(_SAVE_ROUND, _round_row(saved), (ROUNDS.name, saved.id))

    async def latest(self, server: int, user: int, casino: bool, most: int) -> list[SavedRound]:
        """The player's latest finished rounds of one game, outside tournaments, oldest first."""
        latest = """rounds.id IN (
            SELECT mine.round FROM seats AS mine JOIN rounds AS played ON played.id = mine.round
            WHERE mine.server = :server AND mine."user" = :user AND mine.casino = :casino
                AND played.ended_at IS NOT NULL AND played.tournament IS NULL
            ORDER BY mine.round DESC LIMIT :most)"""
        found = await self._rows(latest, server=server, user=user, casino=casino, most=most)
        return [_round_from(row) for row in found]

    async def before(self, server: int, user: int, casino: bool, number: int, most: int) -> list[SavedRound]:
        """The player's last rounds of one game before this number, of any kind or state, oldest first."""
        last = """rounds.id IN (
            SELECT mine.round FROM seats AS mine
            WHERE mine.server = :server AND mine."user" = :user AND mine.casino = :casino
                AND mine.round < :number ORDER BY mine.round DESC LIMIT :most)"""
        found = await self._rows(last, server=server, user=user, casino=casino, number=number, most=most)
        return [_round_from(row) for row in found]

    async def _rows(self, condition: str, **values: object) -> list[Row]:
        found: dict[int, Row] = {}
        for row in await self._sql.read(f"{_READ_ROUNDS} WHERE {condition}", **values):
            found.setdefault(row["id"], row | {"users": {}})["users"][row["position"]] = row["user"]
        return [found[number] for number in sorted(found)]


def _round_row(saved: SavedRound) -> Row:
    """A round's row in `rounds`, with `users` beside it. Those are stored in `seats`."""
    return structs.asdict(saved) | {
        "rules": rows.to_json(saved.rules),
        "bets": rows.to_json(saved.bets),
        "moves": rows.to_json(saved.plays),
        "result": _result_json(saved.result) if saved.result else None,
        "final_score": rows.to_json(saved.final_score) if saved.final_score else None,
        "idle_moves": rows.to_json(saved.idle_moves) if saved.idle_moves else None,
        "users": dict(enumerate(saved.users)),
    }


def _round_from(row: Row) -> SavedRound:
    """The reverse of `_round_row`."""
    bets = json.decode(row["bets"])
    decoded = {
        "rules": _rules(row["rules"]),
        "bets": bets,
        "moves": json.decode(row["moves"]),
        "result": _result(row["result"], bets) if row["result"] else None,
        "final_score": json.decode(row["final_score"]) if row["final_score"] else None,
        "idle_moves": json.decode(row["idle_moves"]) if row["idle_moves"] else (),
        "users": [row["users"].get(position) for position in range(len(bets))],
    }
    return msgspec.convert(row | decoded, SavedRound, strict=False)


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
    return rows.to_json({"dealer": _spell(view.dealer), "seats": seats})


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
