"""The queries for resetting a server's streaks or chips, a few players at a time."""

from msgspec import Struct

from bot.store import rows
from bot.store.buffer import Queries
from bot.store.declarations import OnForget, RecordTable, StoredTable
from bot.store.queries.boards import Board
from bot.store.queries.chips import LEDGER_SUM


class Reset(Struct):
    """What is left to do of a reset: the users with ids from `first_user` to `last_user`."""

    id: int
    server: int
    board: Board
    first_user: int
    last_user: int


EVERYONE = b""  # In place of a user's hash, when the whole server's chips were reset.

_USERS = 'server = :server AND "user" BETWEEN :first AND :last'
# `users` is empty because `first_user` and `last_user` only bound a range, in a row that is soon deleted.
_RESETS = RecordTable("resets", Reset, key=["id"], users={}, server="server", expired=None)
_CHIP_RESETS = StoredTable(
    "chip_resets",
    key=["server", "user_hash"],
    users={"user_hash": OnForget.KEEP_HASH},
    server="server",
    expired="until <= :now",
)
_NOTE_CHIP_RESET = rows.upsert("chip_resets", ["server", "user_hash", "until"], _CHIP_RESETS.key)


class Resets(Queries):
    """`first` and `last` are the lowest and the highest user id that a step covers."""

    async def unfinished(self) -> list[Reset]:
        """The resets that are under way in any server, oldest first."""
        return await self._sql.find(_RESETS, "true ORDER BY id")

    def save(self, reset: Reset) -> None:
        self._sql.save(_RESETS, reset)

    async def finish(self, reset: Reset) -> None:
        await self._sql.delete(_RESETS, reset.id)

    async def end_of_step(self, reset: Reset, players: int) -> int:
        """The highest user id among the next `players` players of the reset."""
        last = await self._sql.value(
            f'SELECT "user" FROM players WHERE {_USERS} ORDER BY "user" LIMIT 1 OFFSET :skip',
            server=reset.server,
            first=reset.first_user,
            last=reset.last_user,
            skip=players - 1,
        )
        return reset.last_user if last is None else int(last)

    async def open_solo_bets(self, server: int, first: int, last: int) -> list[int]:
        """The numbers of these users' open casino hands."""
        found = await self._sql.read(
            f"""SELECT latest_round FROM players WHERE {_USERS} AND has_bet AND EXISTS (
                SELECT 1 FROM rounds WHERE id = players.latest_round AND casino AND ended_at IS NULL)""",
            server=server,
            first=first,
            last=last,
        )
        return [row["latest_round"] for row in found]

    async def streaks(self, server: int, first: int, last: int, week: int) -> None:
        """Sets streaks to zero, and clears this week's board. Earlier weeks keep their winners."""
        users = {"server": server, "first": first, "last": last}
        await self._sql.write(
            f"""UPDATE players
            SET streak = 0, best = 0, best_round = NULL, week_streak = 0, week_best = 0, climb_round = NULL
            WHERE {_USERS} AND best > 0""",
            **users,
        )
        # `week + 0` stops the database from using the index by week, which holds every server's rows.
        await self._sql.write(
            f"DELETE FROM week_scores WHERE {_USERS} AND board = 'week' AND week + 0 >= :week",
            week=week,
            **users,
        )

    async def chips(self, server: int, first: int, last: int, chips: int, event: int, at: float) -> None:
        """Sets balances to `chips`, and adds the entry that brings each player's ledger to the same sum."""
        values = {"server": server, "first": first, "last": last, "chips": chips}
        await self._sql.write(
            f"""INSERT INTO ledger (server, "user", event, amount, reason, at)
            SELECT server, "user", :event, :chips - {LEDGER_SUM}, 'reset', :at
            FROM players WHERE {_USERS} AND chips IS NOT NULL AND {LEDGER_SUM} != :chips""",
            event=event,
            at=at,
            **values,
        )
        await self._sql.write(
            f"""UPDATE players SET chips = :chips, starting_chips_at = NULL
            WHERE {_USERS} AND chips IS NOT NULL""",
            **values,
        )

    def note_chip_reset(self, server: int, user_hash: bytes, until: float) -> None:
        """Remembers the reset for a day, for a user who has just been forgotten and so has no row."""
        self._sql.hold(_NOTE_CHIP_RESET, {"server": server, "user_hash": user_hash, "until": until})

    async def chip_reset_until(self, server: int, user_hash: bytes) -> float:
        """The time 24 hours after the latest reset of this user's chips, or 0 if none is stored."""
        query = "SELECT max(until) FROM chip_resets WHERE server = :server AND user_hash IN (:hash, :all)"
        return await self._sql.value(query, server=server, hash=user_hash, all=EVERYONE) or 0
