"""The queries for the ledger, which has every change of a balance."""

from typing import NamedTuple

from bot.store import rows
from bot.store.buffer import Buffer, Queries
from bot.store.declarations import OnForget, StoredTable
from bot.store.queries.players import SavedPlayer


class LedgerEntry(NamedTuple):
    """A change of a balance."""

    amount: int
    reason: str
    round: int | None


LEDGER = StoredTable(
    "ledger",
    key=["server", "user", "event"],
    users={"user": OnForget.DELETE_WITH_PLAYER},
    server="server",
    expired="at < :oldest_time",
)
LEDGER_SUM = """(
    SELECT CAST(coalesce(sum(amount), 0) AS BIGINT) FROM ledger
    WHERE ledger.server = players.server AND ledger."user" = players."user")"""
_ADD_ENTRY = rows.insert("ledger", ["server", "user", "event", "amount", "reason", "round", "at"])
_CARRY = rows.insert(
    "ledger",
    ["server", "user", "event", "amount", "reason"],
    'ON CONFLICT (server, "user", event) DO UPDATE SET amount = ledger.amount + excluded.amount',
)


class Chips(Queries):
    """A balance always equals the sum of its entries."""

    def add_to_ledger(
        self, player: SavedPlayer, amount: int, reason: str, round: int | None, at: float
    ) -> None:
        """Adds the ledger's entry for the player's latest change of balance."""
        who = {"server": player.server, "user": player.user, "event": player.chips_event}
        self._sql.hold(_ADD_ENTRY, who | {"amount": amount, "reason": reason, "round": round, "at": at})

    async def latest_in_ledger(self, player: SavedPlayer, most: int) -> list[LedgerEntry]:
        """Newest first, without the entry that sums up those that were pruned."""
        found = await self._sql.read(
            """SELECT amount, reason, round FROM ledger WHERE server = :server AND "user" = :user
            AND event > 0 ORDER BY event DESC LIMIT :most""",
            server=player.server,
            user=player.user,
            most=most,
        )
        return [LedgerEntry(**row) for row in found]

    async def unbalanced(self) -> list[tuple[int, int]]:
        """Each (server, user) whose balance is not the sum of their ledger."""
        found = await self._sql.read(
            f'SELECT server, "user" FROM players WHERE coalesce(chips, 0) != {LEDGER_SUM}'
        )
        return [(row["server"], row["user"]) for row in found]


async def fold_ledger(sql: Buffer, which: str, **values: object) -> int:
    """Deletes the entries that meet `which`, and returns how many.

    Their amounts go into each player's entry for event 0, so that the ledger still adds up to the balance.
    """
    entries = await sql.write(
        f"""DELETE FROM ledger WHERE (server, "user", event) IN (
            SELECT server, "user", event FROM ledger WHERE {which}
        ) RETURNING server, "user", amount""",
        **values,
    )
    for entry in entries:
        sql.hold(_CARRY, entry | {"event": 0, "reason": "carried"})
    return len(entries)
