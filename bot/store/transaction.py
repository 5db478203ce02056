"""One transaction, and the queries that every hand needs. A record that is handed out is a copy."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from msgspec import json

from bot.store import rows
from bot.store.boards import Boards
from bot.store.buffer import Buffer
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

    def __init__(self, connection: Connection) -> None:
        self._sql = Buffer(connection)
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
        players = [scope for scope in scopes if scope.server is not None and scope.user is not None]
        if not players:
            return
        values: dict[str, object] = {}
        for number, scope in enumerate(players):
            values[f"server{number}"], values[f"user{number}"] = scope.server, scope.user
        known = self._sql.known
        for row in await self._sql.read(_read_ahead_query(len(players)), **values):
            server, user = row["server"], row["user"]
            known["settings", server] = row if row["settings"] else None
            known["player", server, user] = row if row["name"] is not None else None
            if row["id"] is not None:
                row["users"] = {0: user}
                known["round", row["id"]] = row

    # Servers

    async def settings(self, server: int) -> dict[str, Any]:
        """Only those that the server's admins have changed."""
        row = await self._sql.lookup(
            ("settings", server), "SELECT settings FROM servers WHERE id = :server", server=server
        )
        return json.decode(row["settings"], type=dict) if row else {}

    async def save_settings(self, server: int, changed: dict[str, Any]) -> None:
        await self._sql.write(_SAVE_SETTINGS, id=server, settings=rows.to_json(changed))

    # Players

    async def player(self, server: int, user: int) -> SavedPlayer | None:
        row = await self._sql.lookup(("player", server, user), _READ_PLAYER, server=server, user=user)
        return rows.record_from(row, SavedPlayer) if row else None

    async def name(self, server: int, user: int) -> str | None:
        """A stored player's name, without the cost of their whole record."""
        row = await self._sql.lookup(("player", server, user), _READ_PLAYER, server=server, user=user)
        return row["name"] if row else None

    def save_player(self, player: SavedPlayer) -> None:
        key, row = ("player", player.server, player.user), rows.row_of(player)
        known = self._sql.known.get(key)
        if known is None or not row.items() <= known.items():
            self._sql.known[key] = row
            new_best = row["best"] != (known["best"] if known else 0)
            self._sql.hold(_SAVE_PLAYER, row, (Board.STREAKS, player.server) if new_best else None)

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
        row = await self._round_row(number)
        return rows.round_from(row) if row else None

    async def is_open(self, number: int | None) -> bool:
        """Whether there is such a round, and it is not over."""
        row = await self._round_row(number)
        return row is not None and row["ended_at"] is None

    def add_seats(self, saved: SavedRound) -> None:
        """Records who plays a new round."""
        round = {"round": saved.id, "server": saved.server, "casino": saved.casino}
        for position, user in enumerate(saved.users):
            self._sql.hold(_ADD_SEAT, round | {"position": position, "user": user})

    def save_round(self, saved: SavedRound) -> None:
        row = rows.round_row(saved)
        self._sql.known["round", saved.id] = row | {"users": dict(enumerate(saved.users))}
        self._sql.hold(_SAVE_ROUND, row)

    async def last_rounds(self, server: int, user: int, casino: bool, most: int) -> list[SavedRound]:
        """The player's latest finished rounds of one game, oldest first."""
        latest = """rounds.id IN (
            SELECT mine.round FROM seats AS mine JOIN rounds AS played ON played.id = mine.round
            WHERE mine.server = :server AND mine."user" = :user AND mine.casino = :casino
                AND played.ended_at IS NOT NULL
            ORDER BY mine.round DESC LIMIT :most)"""
        found = await self._round_rows(latest, server=server, user=user, casino=casino, most=most)
        return [rows.round_from(row) for row in found]

    async def _round_row(self, number: int | None) -> Row | None:
        if number and ("round", number) not in self._sql.known:
            found = await self._round_rows("rounds.id = :number", number=number)
            self._sql.known["round", number] = found[0] if found else None
        return self._sql.known.get(("round", number))

    async def _round_rows(self, condition: str, **values: object) -> list[Row]:
        rounds: dict[int, Row] = {}
        for row in await self._sql.read(f"{_READ_ROUNDS} WHERE {condition}", **values):
            rounds.setdefault(row["id"], row | {"users": {}})["users"][row["position"]] = row["user"]
        return [rounds[number] for number in sorted(rounds)]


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
