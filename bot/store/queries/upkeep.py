"""The queries for deleting old data."""

from typing import cast

from bot.store.buffer import Queries
from bot.store.queries.chips import fold_ledger


class Upkeep(Queries):
    """Each call deletes only a few rows, so that clicks pass between them."""

    async def prune(self, before: float, now: float, most: int) -> bool:
        """Deletes up to `most` old rounds, ledger entries and lines of the log. True if more may be left."""
        for table in ("forgotten", "chip_resets"):
            await self._sql.write(f"DELETE FROM {table} WHERE until <= :now", now=now)
        # The oldest receipts have the lowest ids, so only those need looking at.
        expired = "until <= :now AND id IN (SELECT id FROM receipts ORDER BY id LIMIT :most)"
        more = [
            await self._sql.delete_some("receipts", "id", expired, most, now=now),
            await self._delete("rounds", "id", "ended_at", before, most),
            await fold_ledger(self._sql, "at < :at ORDER BY at LIMIT :most", at=before, most=most) == most,
            await self._delete("admin_log", "id", "at", before, most),
        ]
        return any(more)

    async def prune_weeks(self, before_week: int, before_day: int, most: int) -> bool:
        """Deletes old puzzles, and up to `most` rows of old weekly boards. True if more may be left."""
        await self._sql.write("DELETE FROM puzzles WHERE day < :day", day=before_day)
        more = [
            await self._delete("week_scores", 'server, "user", board, week', "week", before_week, most),
            await self._delete("week_winners", 'server, "user", week', "week", before_week, most),
            await self._delete("puzzle_scores", 'server, "user", day', "day", before_day, most),
        ]
        return any(more)

    async def next_expiry(self) -> float | None:
        """When the first hash that is kept for one day, after /forgetme or a reset, is due to be deleted."""
        hashes = "SELECT until FROM forgotten UNION ALL SELECT until FROM chip_resets"
        return cast(float | None, await self._sql.value(f"SELECT min(until) FROM ({hashes}) AS hashes"))

    async def pruned_at(self) -> float | None:
        """The time that the last pruning went by."""
        return cast(float | None, await self._sql.value("SELECT pruned_at FROM house"))

    async def save_pruned_at(self, now: float) -> None:
        await self._sql.write("UPDATE house SET pruned_at = :now", now=now)

    async def _delete(self, table: str, key: str, age: str, before: float, most: int) -> bool:
        return await self._sql.delete_some(table, key, f"{age} < :before", most, before=before)
