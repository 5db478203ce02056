"""The file that My data sends: JSON for a person to read. Like the names of commands, it is in English."""

import heapq
import io
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import UTC, datetime
from typing import Any, NamedTuple

from msgspec import json

from bot.games.clock import DAY, monday_of
from bot.games.my_data import OwnHand, OwnRow, Page, Who
from bot.store.queries.servers import DIRECT_MESSAGES
from rules import Card, Outcome
from rules.view import HandView

# Plainer words than the database's. Any other table or column goes by its own name.
TABLE_NAMES = {
    "admin_log": "admins' log",
    "bans": "your ban",
    "breaks": "your break",
    "chip_resets": "resets of your chips",
    "entries": "tournament entries",
    "forgotten": "your last /forgetme",
    "forgotten_entries": "tournaments entered before /forgetme",
    "forgotten_tries": "puzzles opened before /forgetme",
    "ledger": "changes of your chips",
    "players": "profile",
    "tables": "open tables",
    "tallies": "totals",
    "tournaments": "tournaments that you ended",
    "week_scores": "weekly scores",
    "week_winners": "weekly places",
}
COLUMN_NAMES: dict[str, dict[str, str]] = {
    "admin_log": {"id": "command", "at": "time", "admin": "done by", "deed": "action", "user": "done to"},
    "entries": {
        "hands": "hands dealt",
        "latest_round": "latest hand",
        "playing": "has a hand open",
        "ended_on_deal": "hands that ended on the deal",
        "paid": "prize paid",
        "cut_short": "had a hand open at the end",
        "feats": "to be counted for badges",
    },
    "forgotten": {"until": "no new chips until"},
    "ledger": {"event": "number", "round": "hand", "at": "time"},
    "players": {
        "latest_round": "latest solo hand",
        "last_finished": "latest finished hand",
        "best": "best streak",
        "best_round": "hand that set your best streak",
        "best_event": "order among equal streaks",
        "chips_event": "order among equal balances",
        "has_bet": "on the chips board",
        "daily_day": "last /daily",
        "dealt_from": "hand whose button dealt your latest",
        "climb_round": "hand that last took you up the week's board",
        "climb_place": "place that it took you to",
        "decided_deals": "hands in a row that ended on the deal",
        "hands_dealt": "solo hands dealt",
        "soft_round": "hand that explained soft totals",
        "explained_moves": "hand that explained each move",
        "tips": "tips seen",
        "tip_hand": "solo hands dealt at the last tip",
        "lost_streak": "streak that your latest hand ended",
        "crown_until": "wears a crown until",
        "starting_chips_at": "starting chips held back until",
        "known_weekly_end": "end of the last weekly tournament that you know of",
        "feats": "counted for badges",
        "badge_news": "latest badges",
        "last_table_round": "latest hand at a table",
        "week": "last week played",
        "week_streak": "streak in that week",
        "week_best": "best streak in that week",
    },
    "practice": {
        "missed": "cards missed in the puzzle",
        "missed_with": "your answers to those",
        "question": "last question",
        "run": "right answers in a row",
        "due": "comes back at question",
        "place": "progress through the chart",
        "cell": "hand",
        "up": "dealer's card",
        "long": "more than two cards",
        "bookmarks": "last hands searched for mistakes",
    },
    "puzzle_scores": {"tiebreak": "millionths of a bet given up", "answer_event": "order among equals"},
    "puzzle_tries": {"run": "days in a row", "answer_event": "order among equals"},
    "tables": {"id": "table", "guests": "remembered", "user": "who", "joined": "in the next round"},
    "tallies": {"net": "chips won less chips lost"},
    "week_scores": {"tiebreak": "tiebreak (lower is ahead)", "answer_event": "order among equals"},
}
_HANDS = "hands"
_WHO = {Who.THE_USER: "you", Who.SOMEONE_ELSE: "someone else"}
_RESULTS = {
    Outcome.BLACKJACK: "won with blackjack",
    Outcome.DEALER_BUST: "won, dealer bust",
    Outcome.HIGHER: "won",
    Outcome.DRAW: "draw",
    Outcome.LOWER: "lost",
    Outcome.BUST: "lost, bust",
    Outcome.DEALER_BLACKJACK: "lost to blackjack",
    Outcome.SURRENDER: "surrendered",
    Outcome.CANCELLED: "cancelled",
}
_OPENING_BYTES, _HEADING_BYTES = 1_000, 150  # More than the file's opening, and one list's headings, take.
_BEFORE_DISCORD = datetime(2015, 1, 1, tzinfo=UTC).timestamp()
_INDENT = b"  "
_NEW_LINE = b"\n" + 3 * _INDENT  # A record is in a list, in a server, in the file.


_Heading = tuple[int | None, str]  # A server, and the name of one of its lists.


class _Record(NamedTuple):
    """Records sort oldest first."""

    at: float  # Infinite for what is not history, so that it is never the oldest.
    order: int
    heading: _Heading
    text: bytes

    @property
    def size(self) -> int:
        return len(_NEW_LINE) + len(self.text) + len(b",")


class DataFile:
    """Keeps the newest records that fit in `most_bytes`. Call its methods off the event loop."""

    def __init__(self, user: int, made_at: float, most_bytes: int) -> None:
        self.left_out = 0
        self.left_out_until = -math.inf  # The time of the newest record that was left out.
        self._user, self._made_at = user, made_at
        self._room = most_bytes - _OPENING_BYTES
        self._records: list[_Record] = []  # A heap.
        self._headings: set[_Heading] = set()
        self._rows = 0

    def add(self, page: Page) -> None:
        for own in page.records():
            if isinstance(own, OwnHand):
                self._add(own.server, _HANDS, own.ended_at, own.number, _hand(own))
            else:
                self._rows += 1
                name = TABLE_NAMES.get(own.table) or _spaced(own.table)
                self._add(own.server, name, own.columns.get("at"), self._rows, _row(own))

    def content(self) -> bytes:
        """The whole file: a part for each server, with a list for each kind of record, newest first."""
        servers: dict[int | None, dict[str, list[bytes]]] = defaultdict(dict)
        for server, name in sorted(self._headings, key=_reading_order):
            servers[server][name] = []
        for record in sorted(self._records, reverse=True):
            server, name = record.heading
            servers[server][name].append(record.text)
        opening = {"your Discord id": str(self._user), "made": _time(self._made_at)}
        if self.left_out:
            opening["left out"] = (
                f"The oldest {self.left_out:,} records, up to {_time(self.left_out_until)}, "
                "did not fit in one file. Whoever hosts the bot has them."
            )
        file = io.BytesIO()
        file.writelines(_pieces(opening | {_server_name(server): lists for server, lists in servers.items()}))
        return file.getvalue()

    def _add(self, server: int | None, name: str, at: float | None, order: int, shown: object) -> None:
        if (heading := (server, name)) not in self._headings:
            self._headings.add(heading)
            self._room -= _HEADING_BYTES
        # History takes one line for each record, so that more of it fits.
        text = json.format(json.encode(shown), indent=0 if at else len(_INDENT))
        text = text.replace(b"\n", _NEW_LINE)
        record = _Record(at or math.inf, order, heading, text)
        heapq.heappush(self._records, record)
        self._room -= record.size
        # A small record that would fit still goes if a newer one has, so that what is kept has no gaps.
        while self._records and (self._room < 0 or self._records[0].at < self.left_out_until):
            oldest = heapq.heappop(self._records)
            self._room += oldest.size
            self.left_out += 1
            self.left_out_until = max(self.left_out_until, min(oldest.at, self._made_at))


def _reading_order(heading: _Heading) -> tuple[float, int, str]:
    """Each server starts with the profile, and ends in the long lists. The practice's details come last."""
    server, name = heading
    rank = {TABLE_NAMES["players"]: -1, _HANDS: 1, TABLE_NAMES["ledger"]: 2}.get(name, 0)
    return math.inf if server is None else server, rank, name


def _pieces(value: object, depth: int = 0) -> Iterator[bytes]:
    """The value as indented JSON, in which bytes are JSON already. `json.format` would spread those out."""
    if not isinstance(value, dict | list):
        yield value if isinstance(value, bytes) else json.encode(value)
        return
    yield b"{" if isinstance(value, dict) else b"["
    for index, item in enumerate(value):
        yield (b",\n" if index else b"\n") + (depth + 1) * _INDENT
        if isinstance(value, dict):
            yield json.encode(item) + b": "
        yield from _pieces(value[item] if isinstance(value, dict) else item, depth + 1)
    yield b"\n" + depth * _INDENT + (b"}" if isinstance(value, dict) else b"]")


def _server_name(server: int | None) -> str:
    if server is None:
        return "everywhere"
    return "direct messages" if server == DIRECT_MESSAGES else f"server or chat {server}"


def _row(row: OwnRow) -> object:
    columns = {column: _dated(column, value) for column, value in row.columns.items()}
    return _in_words(columns, COLUMN_NAMES.get(row.table, {}))


def _dated(column: str, value: Any) -> Any:
    """A time, a day or a week as ISO 8601 writes it. The database has 0 for never."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return value
    words = column.split("_")
    write: Callable[[float], str]
    if words[-1] in ("at", "until", "end"):
        moment, write = value, _time
    elif "day" in words:
        moment, write = value * DAY, _date
    elif words[-1] == "week":
        moment, write = monday_of(int(value)) * DAY, _week
    else:
        return value
    # A number too small to be a date is a count, as in `hands_this_week`.
    return write(moment) if moment > _BEFORE_DISCORD else value or None


def _in_words(value: Any, names: Mapping[str, str]) -> Any:
    if isinstance(value, dict):
        return {names.get(key) or _spaced(str(key)): _in_words(item, names) for key, item in value.items()}
    if isinstance(value, list):
        return [_in_words(item, names) for item in value]
    if isinstance(value, Who):
        return _WHO[value]
    return _exact(value)


def _exact(value: object) -> object:
    """Many JSON viewers round a number as large as one of Discord's ids, so that becomes text."""
    return str(value) if isinstance(value, int) and value > 2**53 else value


def _hand(hand: OwnHand) -> object:
    """Leaves out what does not apply, such as a classic hand's insurance."""
    shown = {
        "hand": hand.number,
        "ended": _time(hand.ended_at) if hand.ended_at else "still open",
        "game": "casino" if hand.casino else "classic",
        "table": hand.table,
        "tournament": _exact(hand.tournament),
        "dealer": _cards(hand.dealer),
        "you": [_cards_and_result(each) for each in hand.seat.hands],
        "moves": [move.label for move in hand.moves],
        "insurance": hand.seat.insurance,
        "insurance paid back": hand.seat.insurance_payout,
        "points when the match ended": hand.match_points,
        "decks": hand.decks,
        "cut": hand.cut,
    }
    proof = {"secret": hand.secret.hex()} if hand.secret else {"seal": hand.seal}
    return {name: value for name, value in shown.items() if value} | proof


def _cards_and_result(hand: HandView) -> object:
    shown: dict[str, object] = {"cards": _cards(hand.cards)}
    if hand.bet:
        shown["bet"] = hand.bet
    if hand.outcome:
        shown["result"] = _RESULTS[hand.outcome]
    if hand.bet and hand.outcome:
        shown["paid back"] = hand.payout
    return shown


def _cards(cards: Iterable[Card]) -> str:
    return " ".join(card.short for card in cards)


def _spaced(name: str) -> str:
    return name.replace("_", " ")


def _time(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%dT%H:%M:%SZ}"


def _date(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d}"


def _week(monday: float) -> str:
    return f"from {_date(monday)}"
