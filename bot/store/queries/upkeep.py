"""The queries for deleting old data."""

from typing import cast

from bot.store.buffer import Buffer
from bot.store.queries.chips import fold_ledger


class Upkeep:
    """Each call deletes only a few rows, so that clicks pass between them."""

    def __init__(self, sql: Buffer) -> None:
        self._sql = sql

    async def prune(self, before: float, now: float, most: int) -> bool:
        """Deletes up to `most` old rounds, ledger entries and lines of the log. True if more may be left."""
        for table in ("forgotten", "chip_resets"):
            await self._sql.write(f"DELETE FROM {table} WHERE until <= :now", now=now)
        # The oldest receipts have the lowest ids, so only those need looking at.
        receipts = await self._sql.write(
            """DELETE FROM receipts WHERE until <= :now AND id IN (
                SELECT id FROM receipts ORDER BY id LIMIT :most) RETURNING id""",
            now=now,
            most=most,
        )
        rounds = await self._sql.write(
            """DELETE FROM rounds WHERE id IN (
                SELECT id FROM rounds WHERE ended_at < :before LIMIT :most) RETURNING id""",
            before=before,
            most=most,
        )
        entries = await fold_ledger(
            self._sql, "at < :before ORDER BY at LIMIT :most", before=before, most=most
        )
        logged = await self._delete("admin_log", "id", "at", before, most)
        return most in (len(receipts), len(rounds), entries, logged)

    async def prune_weeks(self, before_week: int, before_day: int, most: int) -> bool:
        """Deletes old puzzles, and up to `most` rows of old weekly boards. True if more may be left."""
        await self._sql.write("DELETE FROM puzzles WHERE day < :day", day=before_day)
        deleted = [
            await self._delete("week_scores", 'server, "user", board, week', "week", before_week, most),
            await self._delete("week_winners", 'server, "user", week', "week", before_week, most),
            await self._delete("puzzle_scores", 'server, "user", day', "day", before_day, most),
        ]
        return most in deleted

    async def next_expiry(self) -> float | None:
        """When the first hash that is kept for one day, after /forgetme or a reset, is due to be deleted."""
        (row,) = await self._sql.read(
            """SELECT min(until) AS until FROM (
                SELECT until FROM forgotten UNION ALL SELECT until FROM chip_resets) AS hashes"""
        )
        return None if row["until"] is None else float(row["until"])

    async def pruned_at(self) -> float | None:
        """The time that the last pruning went by."""
        (row,) = await self._sql.read("SELECT pruned_at FROM house")
        return cast(float | None, row["pruned_at"])

    async def save_pruned_at(self, now: float) -> None:
        await self._sql.write("UPDATE house SET pruned_at = :now", now=now)

    async def _delete(self, table: str, key: str, age: str, before: float, most: int) -> int:
        """Deletes up to `most` rows whose column `age` is below `before`, and says how many."""
        query = f"""DELETE FROM {table} WHERE ({key}) IN (
            SELECT {key} FROM {table} WHERE {age} < :before LIMIT :most) RETURNING server"""
        return len(await self._sql.write(query, before=before, most=most))
