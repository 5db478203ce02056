"""The queries for tournaments and their entries."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct, field

from bot.store.buffer import Queries
from bot.store.declarations import OnForget, RecordTable, StoredTable
from bot.store.queries.boards import Placed, Standings
from rules import Rules


class TournamentState(StrEnum):
    OPEN = "open"
    COUNTING = "counting"  # It is over, and its open hands, places and prize are being settled.
    ENDED = "ended"
    CALLED_OFF = "called_off"


class Tournament(Struct):
    """One contest in one server. Its terms never change, except that its end can come sooner."""

    id: int  # The interaction that started it. A weekly one has an event's number, which is far lower.
    server: int
    channel: int
    locale: str  # The language of whoever started it.
    rules: Rules
    hands: int
    prize: int
    role: int | None  # Only its members may enter.
    ends_at: float
    due_at: float | None  # When to post its opening, settle it, or post its result. None once all is done.
    state: TournamentState = TournamentState.OPEN
    ended_by: int | None = None  # The admin who ended it early, or called it off.
    share: int | None = None  # What each winner gets. None until the entries have their places.
    message: int | None = None
    version: int = 0  # Grows with each change that its public message shows.
    weekly: bool = False  # Whether the bot started it, and so must post its public message.
    week: int | None = None  # The week whose post names its winners. None until it has ended.
    error_code: int | None = field(default=None, name="refusal")  # Discord's error for the result's post.
    refused_at: float | None = None  # When Discord first refused the result's post.
    pruned: bool = False  # Whether it is so old that only its winners' entries are kept.

    def is_open(self, now: float) -> bool:
        """Whether hands can be played. Its state stays OPEN for a moment after its time is up."""
        return self.state is TournamentState.OPEN and now < self.ends_at

    @property
    def is_under_way(self) -> bool:
        """Whether it is open, or still being counted."""
        return self.state in (TournamentState.OPEN, TournamentState.COUNTING)


class Entry(Struct):
    """One player in one tournament."""

    server: int
    user: int
    tournament: int
    stack: int
    hands: int = 0  # How many have been dealt.
    latest_round: int | None = None
    playing: bool = False  # Whether that round is open.
    done: bool = False
    ended_on_deal: int = 0  # How many of their hands ended on the deal.
    place: int | None = None  # Set at the end, for those who have bet.
    paid: bool = False  # Whether a winner has had their share.
    feats: dict[str, int] = field(default_factory=dict)  # Its hands' feats, held back until the end.
    cut_short: bool = False  # Whether their latest hand was open at the end, and was stood for them.


class Winner(NamedTuple):
    """A row of the board of tournaments' winners."""

    ended_at: float
    name: str
    stack: int
    more: int  # On a tournament's last row, how many of its winners are left out.


# Of a tournament that is older than `keep_days`, only the winners are kept.
_OLD = "ends_at < :oldest_time AND due_at IS NULL"
_ENTRIES = RecordTable(
    "entries",
    Entry,
    key=["server", "user", "tournament"],
    users={"user": OnForget.DELETE_WITH_PLAYER},
    server="server",
    expired=f"tournament IN (SELECT id FROM tournaments WHERE {_OLD}) AND (place IS NULL OR place > 1)",
)
_TOURNAMENTS = RecordTable(
    "tournaments",
    Tournament,
    key=["id"],
    users={"ended_by": OnForget.KEEP},
    server="server",
    expired=f"{_OLD} AND NOT EXISTS (SELECT 1 FROM entries WHERE tournament = tournaments.id)",
)
_FORGOTTEN_ENTRIES = StoredTable(
    "forgotten_entries",
    key=["tournament", "user_hash"],
    users={"user_hash": OnForget.KEEP_HASH},
    server="server",
    expired=None,
)
_SHOWN = 'entries JOIN players USING (server, "user") WHERE tournament = :tournament AND NOT banned'


class Tournaments(Queries):
    """Lists, counts and places leave out banned players. Queries that return an `Entry` include them."""

    async def get(self, tournament: int) -> Tournament | None:
        return await self._sql.get(_TOURNAMENTS, tournament)

    async def latest(self, server: int) -> Tournament | None:
        """The server's newest tournament. They never overlap, so that is the one which ends last."""
        return await self._last("server = :server", server=server)

    async def last_refused(self, server: int, since: float) -> Tournament | None:
        """The newest tournament whose result Discord first refused to post after `since`."""
        return await self._last("server = :server AND refused_at > :since", server=server, since=since)

    async def unfinished(self, server: int) -> list[Tournament]:
        """Those that are open, or have yet to be settled or posted, oldest first."""
        found = await self._sql.find(_TOURNAMENTS, "server = :server AND due_at IS NOT NULL", server=server)
        return sorted(found, key=lambda tournament: tournament.ends_at)

    async def due_times(self) -> list[tuple[int, float]]:
        """The server of each unfinished tournament, and when it next needs attention."""
        found = await self._sql.read("SELECT server, due_at FROM tournaments WHERE due_at IS NOT NULL")
        return [(row["server"], row["due_at"]) for row in found]

    def save(self, tournament: Tournament) -> None:
        self._sql.save(_TOURNAMENTS, tournament)

    async def delete(self, tournament: int) -> None:
        """Deletes a tournament that has no entries."""
        await self.drop_forgotten(tournament)
        await self._sql.delete(_TOURNAMENTS, tournament)

    # Entries

    async def entry(self, tournament: int, server: int, user: int) -> Entry | None:
        return await self._sql.get(_ENTRIES, server, user, tournament)

    def save_entry(self, entry: Entry) -> None:
        self._sql.save(_ENTRIES, entry)

    async def counts(self, tournament: int) -> tuple[int, int]:
        """How many have entered, and how many of them are done."""
        query = f"SELECT count(*) AS entered, count(CASE WHEN done THEN 1 END) AS done FROM {_SHOWN}"
        (row,) = await self._sql.read(query, tournament=tournament)
        return row["entered"], row["done"]

    async def all_done(self, tournament: int) -> bool:
        """Whether no entrant has a hand left to play."""
        return not await self._sql.read(f"SELECT 1 FROM {_SHOWN} AND NOT done LIMIT 1", tournament=tournament)

    async def has_entries(self, tournament: int) -> bool:
        """Whether anybody has entered, even if they have been banned since."""
        return bool(await self._entries("TRUE", tournament, 1))

    async def entrants(self, tournament: int, most: int) -> list[tuple[str, bool]]:
        """Up to `most` entrants' names, and whether each is done."""
        found = await self._sql.read(
            f"SELECT name, done FROM {_SHOWN} ORDER BY name LIMIT :most", tournament=tournament, most=most
        )
        return sorted((row["name"], bool(row["done"])) for row in found)

    # The end

    async def still_playing(self, tournament: int, most: int) -> list[Entry]:
        """Some of the entries that have a hand open."""
        return await self._entries("playing", tournament, most)

    async def give_places(self, tournament: int) -> int:
        """Ranks those who have bet. Equal stacks share a place. Returns how many are first."""
        ranked = await self._sql.write(
            f"""UPDATE entries SET place = ranked.rank
            FROM (SELECT server AS s, "user" AS u, rank() OVER (ORDER BY stack DESC) AS rank FROM {_SHOWN}
                AND hands > 0) AS ranked
            WHERE server = ranked.s AND "user" = ranked.u AND tournament = :tournament RETURNING place""",
            tournament=tournament,
        )
        return sum(row["place"] == 1 for row in ranked)

    async def uncounted(self, tournament: int, most: int) -> list[Entry]:
        """Some of the entries whose feats have yet to count towards badges."""
        return await self._entries("feats != '{}'", tournament, most)

    async def unpaid_winners(self, tournament: int, most: int) -> list[Entry]:
        return await self._entries("place = 1 AND NOT paid", tournament, most)

    async def standings(self, tournament: int, lowest: int, most: int) -> Standings:
        """Up to `most` entries, from first place down to `lowest`. Equals go by who finished first."""
        found = await self._sql.read(
            f"""SELECT place, "user", name, stack, count(*) OVER () AS placed FROM {_SHOWN}
            AND place <= :lowest ORDER BY place, entries.latest_round LIMIT :most""",
            tournament=tournament,
            lowest=lowest,
            most=most,
        )
        top = [Placed(row["place"], row["user"], row["name"], row["stack"]) for row in found]
        return Standings(top, found[0]["placed"] - len(top) if found else 0)

    async def winners_of_week(self, server: int, week: int) -> dict[int, str]:
        """The name of each user who won a tournament in this week, in the order of their first win."""
        found = await self._sql.read(
            """SELECT entries."user", name FROM tournaments
            JOIN entries ON tournament = id AND place = 1
            JOIN players ON players.server = entries.server AND players."user" = entries."user"
            WHERE tournaments.server = :server AND tournaments.week = :week AND NOT banned
            ORDER BY ends_at, entries.latest_round""",
            server=server,
            week=week,
        )
        return {row["user"]: row["name"] for row in found}

    async def winners(self, server: int, tournaments: int, most_each: int) -> list[Winner]:
        """The winners of the server's latest tournaments, newest first."""
        found = await self._sql.read(
            """SELECT ended_at, name, stack, CASE WHEN n = :most_each THEN tied - n ELSE 0 END AS more FROM (
                SELECT id, ends_at AS ended_at, name, stack, count(*) OVER (PARTITION BY id) AS tied,
                    row_number() OVER (PARTITION BY id ORDER BY entries.latest_round) AS n
                FROM (
                    SELECT id, ends_at FROM tournaments WHERE server = :server AND share IS NOT NULL
                    ORDER BY ends_at DESC, id DESC LIMIT :tournaments) AS latest
                JOIN entries ON tournament = id AND place = 1 JOIN players USING (server, "user")
                WHERE NOT banned) AS winners
            WHERE n <= :most_each ORDER BY ended_at DESC, id DESC, n""",
            server=server,
            tournaments=tournaments,
            most_each=most_each,
        )
        return [Winner(**row) for row in found]

    async def wins(self, server: int, user: int) -> int:
        """How many tournaments the player has won."""
        query = 'SELECT count(*) FROM entries WHERE server = :server AND "user" = :user AND place = 1'
        return int(await self._sql.value(query, server=server, user=user))

    # Forgetting and pruning

    async def note_forgotten(self, tournament: Tournament, user_hash: bytes) -> None:
        """Remembers that a user who is about to be forgotten has had their entry."""
        await self._sql.write(
            "INSERT INTO forgotten_entries VALUES (:tournament, :user_hash, :server) ON CONFLICT DO NOTHING",
            server=tournament.server,
            tournament=tournament.id,
            user_hash=user_hash,
        )

    async def was_forgotten(self, tournament: int, user_hash: bytes) -> bool:
        """Whether the user had an entry, which /forgetme has deleted."""
        query = "SELECT server FROM forgotten_entries WHERE tournament = :tournament AND user_hash = :hash"
        return bool(await self._sql.read(query, tournament=tournament, hash=user_hash))

    async def drop_forgotten(self, tournament: int) -> None:
        """Deletes what `note_forgotten` has kept."""
        await self._sql.write("DELETE FROM forgotten_entries WHERE tournament = :id", id=tournament)

    async def forget_old_admins(self, oldest_time: float) -> None:
        """Marks the tournaments that are kept only for their winners, and forgets who ended them early."""
        await self._sql.write(
            f"UPDATE tournaments SET ended_by = NULL, pruned = TRUE WHERE {_OLD} AND NOT pruned",
            oldest_time=oldest_time,
        )

    async def _last(self, condition: str, **values: object) -> Tournament | None:
        found = await self._sql.find(
            _TOURNAMENTS, f"{condition} ORDER BY ends_at DESC, id DESC LIMIT 1", **values
        )
        return found[0] if found else None

    async def _entries(self, condition: str, tournament: int, most: int) -> list[Entry]:
        some = f"tournament = :tournament AND {condition} LIMIT :most"
        return await self._sql.find(_ENTRIES, some, tournament=tournament, most=most)
