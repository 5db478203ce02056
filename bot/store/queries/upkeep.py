"""Pruning the rows that have expired, and the times that it goes by."""

from typing import cast

from bot.store.buffer import Queries
from bot.store.declarations import DECLARED, Cutoffs, OnForget, StoredTable
from bot.store.queries.chips import LEDGER, fold_ledger

# The table `house` has one row, for what belongs to the whole game.
HOUSE = StoredTable("house", key=[], users={}, server=None, expired=None)


class Upkeep(Queries):
    """`prune` deletes only a few rows at a time, so that clicks can run between its calls."""

    async def prune(self, cutoffs: Cutoffs, most: int) -> bool:
        """Deletes up to `most` expired rows of each table. True if more may be left."""
        more = False
        for table in DECLARED.values():
            if table.expired:
                more |= await self._prune(table, table.expired, cutoffs, most)
        return more

    async def next_expiry(self) -> float | None:
        """When the first hash that is kept for a set time, such as a break's, is due to be deleted."""
        hashed = [table for table in DECLARED.values() if OnForget.KEEP_HASH in table.users.values()]
        timed = [table.name for table in hashed if table.expired == "until <= :now"]
        hashes = " UNION ALL ".join(f"SELECT until FROM {table}" for table in timed)
        return cast(float | None, await self._sql.value(f"SELECT min(until) FROM ({hashes}) AS hashes"))

    async def pruned_at(self) -> float | None:
        """The time by which the last pruning decided what had expired."""
        return cast(float | None, await self._sql.value("SELECT pruned_at FROM house"))

    async def save_pruned_at(self, now: float) -> None:
        await self._sql.write("UPDATE house SET pruned_at = :now", now=now)

    async def last_known_time(self, receipt_seconds: float) -> float:
        """The latest of Discord's times that play has left behind. A receipt lasts `receipt_seconds`."""
        times = [
            await self._sql.value("SELECT max(ended_at) FROM rounds WHERE ended_at IS NOT NULL"),
            await self._sql.value("SELECT max(at) FROM ledger WHERE at IS NOT NULL"),
            await self._sql.value("SELECT max(at) FROM admin_log"),
            await self._sql.value("SELECT max(until) - :lasts FROM receipts", lasts=receipt_seconds),
        ]
        # The pruning may have gone by the host's clock, so its time serves only if nobody has played.
        return float(max(filter(None, times), default=await self.pruned_at() or 0))

    async def _prune(self, table: StoredTable, expired: str, cutoffs: Cutoffs, most: int) -> bool:
        if table is LEDGER:  # Its entries must still add up to the balances.
            oldest = f"{expired} ORDER BY at LIMIT :most"
            return await fold_ledger(self._sql, oldest, most=most, **cutoffs._asdict()) == most
        return await self._sql.delete_some(table, expired, most, **cutoffs._asdict())
