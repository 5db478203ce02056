"""The operations that play needs. Each record that is handed out is the caller's own copy."""

from collections.abc import Collection
from typing import Any, Literal

from msgspec import json, structs

from bot.store import rows
from bot.store.boards import Boards
from bot.store.records import Player, SavedRound, Table, Tally
from bot.store.statements import Statements
from bot.store.upkeep import Upkeep

_PLAYER_COLUMNS = len(Player.__struct_fields__)
_SEATING = "(SELECT json_group_object(CAST(position AS TEXT), user) FROM seats WHERE round = rounds.id)"
_ROUNDS = f"SELECT rounds.*, {_SEATING} FROM rounds"
_SAVE_PLAYER = (
    f"INSERT INTO players VALUES ({', '.join('?' * _PLAYER_COLUMNS)}) ON CONFLICT DO UPDATE SET "
    + ", ".join(f"{column} = excluded.{column}" for column in Player.__struct_fields__[2:])
)
_SAVE_ROUND = """
    INSERT INTO rounds VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
    SET moves = excluded.moves, result = excluded.result, ended_at = excluded.ended_at
"""
_ADD_TALLY = "INSERT INTO tallies VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET " + ", ".join(
    f"{column} = {column} + excluded.{column}" for column in Tally._fields
)


class Transaction:
    def __init__(self, sql: Statements) -> None:
        self._sql = sql
        self._counters: dict[str, int] = {}
        self.boards = Boards(sql)
        self.upkeep = Upkeep(sql)

    async def read_ahead(self, players: Collection[tuple[int, int]]) -> None:
        """Fetches in one trip what clicks by these (server, user) pairs will ask for."""
        if not players:
            return
        found = await self._sql.read(
            f"""
            SELECT wanted.*, servers.settings, players.*, rounds.*, {_SEATING}
            FROM (VALUES {", ".join(["(?, ?)"] * len(players))}) AS wanted
            LEFT JOIN servers ON servers.id = wanted.column1
            LEFT JOIN players ON players.server = wanted.column1 AND players.user = wanted.column2
            LEFT JOIN rounds ON rounds.id = players.latest_round
            """,
            *(number for player in players for number in player),
        )
        known = self._sql.known
        for row in found:
            server, user, settings = row[:3]
            player, round = row[3 : 3 + _PLAYER_COLUMNS], row[3 + _PLAYER_COLUMNS :]
            known["settings", server] = (settings,) if settings else None
            known["player", server, user] = player if player[0] is not None else None
            if round[0] is not None:
                known["round", round[0]] = round

    async def next_number(self, kind: Literal["round", "table", "event"]) -> int:
        if not self._counters:
            (row,) = await self._sql.read("SELECT last_round, last_table, last_event FROM house")
            self._counters = dict(zip(("round", "table", "event"), row, strict=True))
        self._counters[kind] += 1
        return self._counters[kind]

    async def finish(self) -> None:
        """Writes all that was held back."""
        if self._counters:
            counts = tuple(self._counters.values())
            self._sql.hold("UPDATE house SET last_round = ?, last_table = ?, last_event = ?", counts)
        await self._sql.flush()

    # Servers

    async def settings(self, server: int) -> dict[str, Any]:
        """Only those that the server's admins have changed."""
        row = await self._sql.lookup(
            ("settings", server), "SELECT settings FROM servers WHERE id = ?", server
        )
        return json.decode(row[0], type=dict) if row else {}

    async def save_settings(self, server: int, changed: dict[str, Any]) -> None:
        await self._sql.write(
            "INSERT INTO servers (id, settings) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET settings = ?2",
            *(server, rows.to_json(changed)),
        )

    # Players

    async def player(self, server: int, user: int) -> Player | None:
        row = await self._sql.lookup(
            ("player", server, user), "SELECT * FROM players WHERE server = ? AND user = ?", server, user
        )
        return Player(*row) if row else None

    def save_player(self, player: Player) -> None:
        key, row = ("player", player.server, player.user), structs.astuple(player)
        if self._sql.known.get(key) != row:
            self._sql.known[key] = row
            self._sql.hold(_SAVE_PLAYER, row)

    def add_entry(self, player: Player, amount: int, reason: str, round: int | None, at: float) -> None:
        """Adds the ledger's entry for the player's latest change of balance."""
        row = (player.server, player.user, player.chips_event, amount, reason, round, at)
        self._sql.hold("INSERT INTO ledger VALUES (?, ?, ?, ?, ?, ?, ?)", row)

    def add_tally(self, player: Player, casino: bool, tally: Tally) -> None:
        self._sql.hold(_ADD_TALLY, (player.server, player.user, casino, *tally))

    async def tally(self, server: int, user: int, casino: bool) -> Tally:
        found = await self._sql.read(
            "SELECT * FROM tallies WHERE server = ? AND user = ? AND casino = ?", server, user, casino
        )
        return Tally(*found[0][3:]) if found else Tally()

    # Rounds

    async def round(self, number: int | None) -> SavedRound | None:
        row = number and await self._sql.lookup(("round", number), f"{_ROUNDS} WHERE id = ?", number)
        return rows.round_from(row[:-1], row[-1]) if row else None

    def add_seats(self, saved: SavedRound) -> None:
        for position, user in enumerate(saved.users):
            row = (saved.id, position, saved.server, user, saved.bet > 0)
            self._sql.hold("INSERT INTO seats VALUES (?, ?, ?, ?, ?)", row)

    def save_round(self, saved: SavedRound) -> None:
        row = rows.round_row(saved)
        self._sql.known["round", saved.id] = (*row, rows.to_json(dict(enumerate(saved.users))))
        self._sql.hold(_SAVE_ROUND, row)

    async def last_classic_rounds(self, server: int, user: int, most: int) -> list[SavedRound]:
        return await self._rounds(
            """JOIN seats AS mine ON mine.round = rounds.id
            WHERE mine.server = ? AND mine.user = ? AND mine.casino = 0 AND ended_at IS NOT NULL
            ORDER BY mine.round DESC LIMIT ?""",
            *(server, user, most),
        )

    async def open_bets(self, server: int) -> list[SavedRound]:
        return await self._rounds("WHERE server = ? AND ended_at IS NULL AND bet > 0", server)

    async def _rounds(self, which: str, *values: object) -> list[SavedRound]:
        return [
            rows.round_from(row[:-1], row[-1]) for row in await self._sql.read(f"{_ROUNDS} {which}", *values)
        ]

    # Tables

    async def table(self, number: int) -> Table | None:
        return next(iter(await self._tables("id = ?", number)), None)

    async def table_in(self, channel: int) -> Table | None:
        return next(iter(await self._tables("channel = ?", channel)), None)

    async def overdue_tables(self, now: float) -> list[Table]:
        return await self._tables("deadline <= ?", now)

    async def sits_at_a_table(self, user: int) -> bool:
        seated = """
            ?1 IN (SELECT value FROM json_each(sitters)) OR ?1 IN (
                SELECT user FROM rounds JOIN seats ON seats.round = rounds.id
                WHERE rounds.id = tables.round AND ended_at IS NULL)
        """
        return bool(await self._tables(seated, user))

    def save_table(self, table: Table) -> None:
        self._sql.hold("REPLACE INTO tables VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows.table_row(table))

    async def close_table(self, table: Table) -> None:
        await self._sql.write("DELETE FROM tables WHERE id = ?", table.id)

    async def _tables(self, which: str, *values: object) -> list[Table]:
        return list(
            map(rows.table_from, await self._sql.read(f"SELECT * FROM tables WHERE {which}", *values))
        )
