"""Deleting what is no longer wanted, and checking what is left."""

import hmac
from typing import cast

from bot.store import rows
from bot.store.buffer import Buffer

LEDGER_SUM = """(
    SELECT CAST(coalesce(sum(amount), 0) AS BIGINT) FROM ledger
    WHERE ledger.server = players.server AND ledger."user" = players."user")"""
_SAVE_RECEIPT = rows.upsert("receipts", ["id", "outcome", "until"], key=["id"])
_SAVE_FORGOTTEN = rows.upsert("forgotten", ["user_hash", "until"], key=["user_hash"])
_CARRY = """
    INSERT INTO ledger (server, "user", event, amount, reason) VALUES (:server, :user, 0, :amount, 'carried')
    ON CONFLICT (server, "user", event) DO UPDATE SET amount = ledger.amount + excluded.amount"""


class Upkeep:
    def __init__(self, sql: Buffer) -> None:
        self._sql = sql

    async def receipt(self, interaction: int) -> int | None:
        """The outcome that was kept for this interaction, if any."""
        found = await self._sql.read("SELECT outcome FROM receipts WHERE id = :id", id=interaction)
        return found[0]["outcome"] if found else None

    def keep_receipt(self, interaction: int, outcome: int, until: float) -> None:
        self._sql.hold(_SAVE_RECEIPT, {"id": interaction, "outcome": outcome, "until": until})

    async def forget_history(self, user: int, most: int) -> bool:
        """Deletes up to `most` of a user's finished rounds and ledger entries. True if more may be left."""
        servers = await self._sql.read('SELECT server FROM players WHERE "user" = :user', user=user)
        for row in servers:
            values = {"server": row["server"], "user": user, "most": most}
            played = """SELECT round FROM seats WHERE server = :server AND "user" = :user AND EXISTS (
                SELECT 1 FROM rounds WHERE id = seats.round AND ended_at IS NOT NULL) LIMIT :most"""
            rounds = await self._sql.write(
                f"DELETE FROM rounds WHERE table_id IS NULL AND id IN ({played}) RETURNING id", **values
            )
            seats = await self._sql.write(
                f"""DELETE FROM seats WHERE "user" = :user AND round IN ({played}) AND EXISTS (
                    SELECT 1 FROM rounds WHERE id = seats.round AND table_id IS NOT NULL) RETURNING round""",
                **values,
            )
            entries = await self._fold_entries(
                'server = :server AND "user" = :user AND event > 0 LIMIT :most', **values
            )
            most -= max(len(rounds) + len(seats), entries)
            if most <= 0:
                return True
        return False

    async def forget(self, user: int, until: float) -> None:
        """Deletes a user everywhere. A table's round stays for its other players, with the seat unnamed."""
        await self._sql.write(
            """DELETE FROM rounds WHERE table_id IS NULL AND id IN (
                SELECT seats.round FROM players CROSS JOIN seats
                WHERE players."user" = :user AND seats.server = players.server AND seats."user" = :user)""",
            user=user,
        )
        deleted = [
            await self._sql.write(f'DELETE FROM {table} WHERE "user" = :user RETURNING "user"', user=user)
            for table in ("players", "students")
        ]
        if any(deleted):
            await self._sql.write(_SAVE_FORGOTTEN, user_hash=await self.user_hash(user), until=until)
            await self._sql.write("UPDATE house SET scrub_due = coalesce(scrub_due, :until)", until=until)

    async def forgotten_until(self, user: int) -> float:
        """The end of the day that follows the user's /forgetme, or 0."""
        found = await self._sql.read(
            "SELECT until FROM forgotten WHERE user_hash = :hash", hash=await self.user_hash(user)
        )
        return float(found[0]["until"]) if found else 0

    async def prune(self, before: float, now: float, most: int) -> bool:
        """Deletes up to `most` old rounds and ledger entries. True if more may be left."""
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
        entries = await self._fold_entries("at < :before ORDER BY at LIMIT :most", before=before, most=most)
        return most in (len(receipts), len(rounds), entries)

    async def prune_weeks(self, before_week: int, before_day: int, most: int) -> bool:
        """Deletes old puzzles, and up to `most` rows of old weekly boards. True if more may be left."""
        await self._sql.write("DELETE FROM puzzles WHERE day < :day", day=before_day)
        scores = await self._sql.write(
            """DELETE FROM week_scores WHERE (server, "user", board, week) IN (
                SELECT server, "user", board, week FROM week_scores WHERE week < :week LIMIT :most
            ) RETURNING week""",
            week=before_week,
            most=most,
        )
        return len(scores) == most

    async def pruned_at(self) -> float | None:
        """The time that the last pruning went by."""
        (house,) = await self._sql.read("SELECT pruned_at FROM house")
        return cast(float | None, house["pruned_at"])

    async def save_pruned_at(self, now: float) -> None:
        await self._sql.write("UPDATE house SET pruned_at = :now", now=now)

    async def unbalanced(self) -> list[tuple[int, int]]:
        """Each (server, user) whose balance is not the sum of their ledger."""
        found = await self._sql.read(
            f'SELECT server, "user" FROM players WHERE coalesce(chips, 0) != {LEDGER_SUM}'
        )
        return [(row["server"], row["user"]) for row in found]

    async def user_hash(self, user: int) -> bytes:
        """Stands for a user in what must outlast /forgetme."""
        house = await self._sql.lookup("house", dict, "SELECT forget_key FROM house")
        assert house
        return hmac.digest(house["forget_key"], str(user).encode(), "sha256")

    async def _fold_entries(self, which: str, **values: object) -> int:
        """Deletes ledger entries, and adds them to entry 0, so that each balance still adds up."""
        entries = await self._sql.write(
            f"""DELETE FROM ledger WHERE (server, "user", event) IN (
                SELECT server, "user", event FROM ledger WHERE {which}
            ) RETURNING server, "user", amount""",
            **values,
        )
        for entry in entries:
            self._sql.hold(_CARRY, entry)
        return len(entries)
