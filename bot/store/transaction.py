"""One transaction, and the queries that every hand needs. A record that is handed out is a copy."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from msgspec import json
from msgspec.structs import replace

from bot.store import rows
from bot.store.boards import Boards
from bot.store.buffer import Buffer, Known
from bot.store.connection import Connection, Row, Scope
from bot.store.contests import Contests
from bot.store.records import Board, Entry, SavedPlayer, SavedRound, Tally
from bot.store.resets import Resets
from bot.store.students import Students
from bot.store.tables import Tables
from bot.store.upkeep import Upkeep

_PLAYER_COLUMNS = SavedPlayer.__struct_fields__
_SAVE_PLAYER = rows.upsert("players", _PLAYER_COLUMNS, key=["server", "user"])
_SAVE_ROUND = rows.upsert("rounds", rows.ROUND_COLUMNS, key=["id"], changing=["moves", "result", "ended_at"])
_SAVE_SETTINGS = rows.upsert("servers", ["id", "settings"], key=["id"])
_ADD_SEAT = rows.insert("seats", ["round", "position", "server", "user", "casino"])
_ADD_ENTRY = rows.insert("ledger", ["server", "user", "event", "amount", "reason", "round", "at"])
_ADD_TALLY = (
    rows.insert("tallies", ["server", "user", "casino", *Tally._fields])
    + ' ON CONFLICT (server, "user", casino) DO UPDATE SET '
    + ", ".join(f"{column} = tallies.{column} + excluded.{column}" for column in Tally._fields)
)


class Transaction:
    """The rarer queries are grouped by topic, as in `tx.boards.top`."""

    def __init__(self, connection: Connection, known: Known) -> None:
        """`known` is kept up to date, so that the next transaction can have it if this one commits."""
        self._sql = Buffer(connection, known)
        self.next_number = connection.next_number
        self.boards = Boards(self._sql)
        self.contests = Contests(self._sql)
        self.resets = Resets(self._sql)
        self.students = Students(self._sql)
        self.tables = Tables(self._sql)
        self.upkeep = Upkeep(self._sql)

    @property
    def changed(self) -> bool:
        """Whether anything has been written since `keep_changes`."""
        return self._sql.changed

    def keep_changes(self) -> None:
        """What has been written so far may be committed even if a refusal follows."""
        self._sql.changed = False

    async def flush(self) -> None:
        """Writes all that was held back."""
        await self._sql.flush()

    async def read_ahead(self, scopes: Iterable[Scope]) -> None:
        """Fetches in one trip what a click needs: the settings, the player and their latest solo round."""
        known = self._sql.known
        players = [scope for scope in scopes if scope.server is not None and scope.user is not None]
        wanted = [scope for scope in players if ("player", scope.server, scope.user) not in known]
        if not wanted:
            return
        values: dict[str, object] = {}
        for number, scope in enumerate(wanted):
            values[f"server{number}"], values[f"user{number}"] = scope.server, scope.user
        for row in await self._sql.read(_read_ahead_query(len(wanted)), **values):
            known["settings", row["server"]] = _settings(row) if row["settings"] else None
            known["player", row["server"], row["user"]] = _player(row) if row["name"] is not None else None
            if row["id"] is not None:
                with suppress(Exception):  # A damaged round fails only the actions that ask for it.
                    known["round", row["id"]] = rows.round_from(row, {0: row["user"]})

    # Servers

    async def settings(self, server: int) -> dict[str, Any]:
        """Only those that the server's admins have changed."""
        changed = await self._sql.lookup(
            ("settings", server), _settings, "SELECT settings FROM servers WHERE id = :server", server=server
        )
        return dict(changed) if changed else {}

    async def save_settings(self, server: int, changed: dict[str, Any]) -> None:
        await self._sql.write(_SAVE_SETTINGS, id=server, settings=rows.to_json(changed))

    # Players

    async def player(self, server: int, user: int) -> SavedPlayer | None:
        key = ("player", server, user)
        player = await self._sql.lookup(key, _player, _READ_PLAYER, server=server, user=user)
        return replace(player) if player else None

    def save_player(self, player: SavedPlayer) -> None:
        key = ("player", player.server, player.user)
        known = self._sql.known.get(key)
        if player != known:
            self._sql.known[key] = replace(player)
            if known and known.latest_round != player.latest_round:
                self._sql.known.pop(("round", known.latest_round), None)  # It is seldom asked for again.
            new_best = player.best != (known.best if known else 0)
            topic = self.boards.note_streak(player, Board.STREAKS, 0, player.best) if new_best else None
            self._sql.hold(_SAVE_PLAYER, rows.row_of(player), topic)

    def add_entry(self, player: SavedPlayer, amount: int, reason: str, round: int | None, at: float) -> None:
        """Adds the ledger's entry for the player's latest change of balance."""
        who = {"server": player.server, "user": player.user, "event": player.chips_event}
        self._sql.hold(_ADD_ENTRY, who | {"amount": amount, "reason": reason, "round": round, "at": at})

    async def last_entries(self, player: SavedPlayer, most: int) -> list[Entry]:
        """Newest first, without the entry that sums up those that were pruned."""
        found = await self._sql.read(
            """SELECT amount, reason, round FROM ledger WHERE server = :server AND "user" = :user
            AND event > 0 ORDER BY event DESC LIMIT :most""",
            server=player.server,
            user=player.user,
            most=most,
        )
        return [Entry(**row) for row in found]

    def add_tally(self, player: SavedPlayer, casino: bool, tally: Tally) -> None:
        who = {"server": player.server, "user": player.user, "casino": casino}
        self._sql.hold(_ADD_TALLY, who | tally._asdict())

    async def tally(self, server: int, user: int, casino: bool) -> Tally:
        found = await self._sql.read(
            f"""SELECT {rows.listed(Tally._fields, "tallies")} FROM tallies
            WHERE server = :server AND "user" = :user AND casino = :casino""",
            server=server,
            user=user,
            casino=casino,
        )
        return Tally(**found[0]) if found else Tally()

    # Rounds

    async def round(self, number: int | None) -> SavedRound | None:
        key, known = ("round", number), self._sql.known
        if number and key not in known:
            found = await self._rounds("rounds.id = :number", number=number)
            known[key] = found[0] if found else None
        saved: SavedRound | None = known.get(key)
        return replace(saved) if saved else None

    def add_seats(self, saved: SavedRound) -> None:
        """Records who plays a new round."""
        round = {"round": saved.id, "server": saved.server, "casino": saved.casino}
        for position, user in enumerate(saved.users):
            self._sql.hold(_ADD_SEAT, round | {"position": position, "user": user})

    def save_round(self, saved: SavedRound) -> None:
        self._sql.known["round", saved.id] = replace(saved)
        self._sql.hold(_SAVE_ROUND, rows.round_row(saved))

    async def last_rounds(self, server: int, user: int, casino: bool, most: int) -> list[SavedRound]:
        """The player's latest finished rounds of one game, oldest first."""
        latest = """rounds.id IN (
            SELECT mine.round FROM seats AS mine JOIN rounds AS played ON played.id = mine.round
            WHERE mine.server = :server AND mine."user" = :user AND mine.casino = :casino
                AND played.ended_at IS NOT NULL
            ORDER BY mine.round DESC LIMIT :most)"""
        return await self._rounds(latest, server=server, user=user, casino=casino, most=most)

    async def _rounds(self, condition: str, **values: object) -> list[SavedRound]:
        found: dict[int, tuple[Row, dict[int, int]]] = {}
        for row in await self._sql.read(f"{_READ_ROUNDS} WHERE {condition}", **values):
            _, users = found.setdefault(row["id"], (row, {}))
            users[row["position"]] = row["user"]
        return [rows.round_from(*found[number]) for number in sorted(found)]


def _player(row: Row) -> SavedPlayer:
    return rows.record_from(row, SavedPlayer)


def _settings(row: Row) -> dict[str, Any]:
    return json.decode(row["settings"], type=dict)


_READ_PLAYER = f"""
    SELECT {rows.listed(_PLAYER_COLUMNS, "players")} FROM players WHERE server = :server AND "user" = :user"""
_READ_ROUNDS = f"""
    SELECT {rows.listed(rows.ROUND_COLUMNS, "rounds")}, seats.position, seats."user"
    FROM rounds LEFT JOIN seats ON seats.round = rounds.id"""


@lru_cache
def _read_ahead_query(players: int) -> str:
    """One row serves as settings, player and round, so those may share no column but `server`."""
    wanted = ", ".join(f"(CAST(:server{n} AS BIGINT), CAST(:user{n} AS BIGINT))" for n in range(players))
    player = rows.listed(
        [column for column in _PLAYER_COLUMNS if column not in ("server", "user")], "players"
    )
    round = rows.listed([column for column in rows.ROUND_COLUMNS if column != "server"], "rounds")
    return f"""
        SELECT wanted.column1 AS server, wanted.column2 AS "user", servers.settings, {player}, {round}
        FROM (VALUES {wanted}) AS wanted
        LEFT JOIN servers ON servers.id = wanted.column1
        LEFT JOIN players ON players.server = wanted.column1 AND players."user" = wanted.column2
        LEFT JOIN rounds ON rounds.id = players.latest_round"""
