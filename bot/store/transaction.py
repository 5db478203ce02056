"""One transaction, with the queries that every hand needs."""

from collections.abc import Iterable
from functools import lru_cache

from bot.store import rows
from bot.store.buffer import Buffer
from bot.store.database import Database, Row, Scope
from bot.store.queries.announcements import Announcements
from bot.store.queries.bans import Bans
from bot.store.queries.boards import Boards
from bot.store.queries.chips import Chips
from bot.store.queries.forget import Forgetting
from bot.store.queries.log import Log
from bot.store.queries.practice import Practice
from bot.store.queries.privacy import Privacy
from bot.store.queries.puzzle import Puzzle
from bot.store.queries.receipts import Receipts
from bot.store.queries.resets import Resets
from bot.store.queries.tables import Tables
from bot.store.queries.tournaments import Tournaments
from bot.store.queries.upkeep import Upkeep
from bot.store.queries.weeks import Weeks
from bot.store.records import SavedPlayer, SavedRound, SavedServer, Tally

_PLAYERS = rows.RecordTable("players", SavedPlayer, key=["server", "user"])
_READ_SERVER = f"SELECT {rows.listed(rows.columns_of(SavedServer), 'servers')} FROM servers WHERE id = :id"
_READ_ROUNDS = f"""
    SELECT {rows.listed(rows.ROUND_COLUMNS, "rounds")}, seats.position, seats."user"
    FROM rounds LEFT JOIN seats ON seats.round = rounds.id"""
_SAVE_ROUND = rows.upsert("rounds", rows.ROUND_COLUMNS, key=["id"])
_SAVE_SERVER = rows.upsert("servers", ["id", *rows.columns_of(SavedServer)], key=["id"])
_ADD_SEAT = rows.insert("seats", ["round", "position", "server", "user", "casino"])
_ADD_TALLY = rows.insert(
    "tallies",
    ["server", "user", "casino", *Tally._fields],
    'ON CONFLICT (server, "user", casino) DO UPDATE SET '
    + ", ".join(f"{column} = tallies.{column} + excluded.{column}" for column in Tally._fields),
)


class Transaction:
    """Hands out copies of records: a change counts once it is saved. Other queries are as `tx.boards.top`."""

    def __init__(self, database: Database) -> None:
        self._sql = Buffer(database)
        self.next_number = database.next_number
        self.flush = self._sql.flush
        self.announcements = Announcements(self._sql)
        self.bans = Bans(self._sql)
        self.boards = Boards(self._sql)
        self.chips = Chips(self._sql)
        self.forgetting = Forgetting(self._sql)
        self.log = Log(self._sql)
        self.practice = Practice(self._sql)
        self.privacy = Privacy(self._sql)
        self.puzzle = Puzzle(self._sql)
        self.receipts = Receipts(self._sql)
        self.resets = Resets(self._sql)
        self.tables = Tables(self._sql)
        self.tournaments = Tournaments(self._sql)
        self.upkeep = Upkeep(self._sql)
        self.weeks = Weeks(self._sql)

    @property
    def changed(self) -> bool:
        """Whether anything has been written since `mark_safe_to_commit`."""
        return self._sql.changed

    def mark_safe_to_commit(self) -> None:
        """Lets what has been written so far be committed, even if a refusal follows."""
        self._sql.changed = False

    async def read_ahead(self, scopes: Iterable[Scope]) -> None:
        """Fetches in one trip what clicks need: the settings, the players and their latest solo rounds."""
        wanted = [scope for scope in scopes if scope.server is not None and scope.user is not None]
        if not wanted:
            return
        values: dict[str, object] = {}
        for number, scope in enumerate(wanted):
            values[f"server{number}"], values[f"user{number}"] = scope.server, scope.user
        known = self._sql.known
        for row in await self._sql.read(_read_ahead_query(len(wanted)), **values):
            known["servers", row["server"]] = row if row["settings"] else None
            known[_PLAYERS.name, row["server"], row["user"]] = row if row["name"] is not None else None
            if row["id"] is not None:
                known["rounds", row["id"]] = row | {"users": {0: row["user"]}}

    # Servers

    async def server(self, server: int) -> SavedServer:
        """A server that has no row yet has the defaults."""
        row = await self._sql.lookup(("servers", server), _READ_SERVER, id=server)
        return rows.record_from(row, SavedServer) if row else SavedServer()

    def save_server(self, server: int, saved: SavedServer) -> None:
        self._sql.hold(_SAVE_SERVER, rows.row_of(saved) | {"id": server}, ("servers", server))

    # Players

    async def player(self, server: int, user: int) -> SavedPlayer | None:
        """None for someone who has never played in this server."""
        return await self._sql.get(_PLAYERS, server, user)

    def save_player(self, player: SavedPlayer) -> None:
        self._sql.save(_PLAYERS, player)

    def add_tally(self, player: SavedPlayer, casino: bool, tally: Tally) -> None:
        """Adds finished hands to the player's totals for one of the two games."""
        who = {"server": player.server, "user": player.user, "casino": casino}
        self._sql.hold(_ADD_TALLY, who | tally._asdict())

    async def tally(self, server: int, user: int, casino: bool) -> Tally:
        """The player's totals for one of the two games."""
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
        """None if there is no such round, or it has been deleted."""
        key, known = ("rounds", number), self._sql.known
        if number and key not in known:
            known[key] = next(iter(await self._round_rows("rounds.id = :number", number=number)), None)
        return rows.round_from(row) if (row := known.get(key)) else None

    def add_seats(self, saved: SavedRound) -> None:
        """Records who plays a new round."""
        round = {"round": saved.id, "server": saved.server, "casino": saved.casino}
        for position, user in enumerate(saved.users):
            self._sql.hold(_ADD_SEAT, round | {"position": position, "user": user})

    def save_round(self, saved: SavedRound) -> None:
        self._sql.hold(_SAVE_ROUND, rows.round_row(saved), ("rounds", saved.id))

    async def last_rounds(self, server: int, user: int, casino: bool, most: int) -> list[SavedRound]:
        """The player's latest finished rounds of one game, outside tournaments, oldest first."""
        latest = """rounds.id IN (
            SELECT mine.round FROM seats AS mine JOIN rounds AS played ON played.id = mine.round
            WHERE mine.server = :server AND mine."user" = :user AND mine.casino = :casino
                AND played.ended_at IS NOT NULL AND played.tournament IS NULL
            ORDER BY mine.round DESC LIMIT :most)"""
        found = await self._round_rows(latest, server=server, user=user, casino=casino, most=most)
        return [rows.round_from(row) for row in found]

    async def _round_rows(self, condition: str, **values: object) -> list[Row]:
        found: dict[int, Row] = {}
        for row in await self._sql.read(f"{_READ_ROUNDS} WHERE {condition}", **values):
            found.setdefault(row["id"], row | {"users": {}})["users"][row["position"]] = row["user"]
        return [found[number] for number in sorted(found)]


@lru_cache
def _read_ahead_query(players: int) -> str:
    """One row serves as server, player and round, so those may share no column but `server`."""
    wanted = ", ".join(f"(CAST(:server{n} AS BIGINT), CAST(:user{n} AS BIGINT))" for n in range(players))
    server = rows.listed(rows.columns_of(SavedServer), "servers")
    player = rows.listed([c for c in rows.columns_of(SavedPlayer) if c not in _PLAYERS.key], "players")
    round = rows.listed([c for c in rows.ROUND_COLUMNS if c != "server"], "rounds")
    return f"""
        SELECT wanted.column1 AS server, wanted.column2 AS "user", {server}, {player}, {round}
        FROM (VALUES {wanted}) AS wanted
        LEFT JOIN servers ON servers.id = wanted.column1
        LEFT JOIN players ON players.server = wanted.column1 AND players."user" = wanted.column2
        LEFT JOIN rounds ON rounds.id = players.latest_round"""
