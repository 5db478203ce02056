"""Deleting what is no longer wanted, and checking what is left."""

import hmac

from bot.store.statements import Statements

LEDGER_SUM = (
    "(SELECT coalesce(sum(amount), 0) FROM ledger WHERE server = players.server AND user = players.user)"
)


class Upkeep:
    def __init__(self, sql: Statements) -> None:
        self._sql = sql

    async def forget(self, user: int, until: float) -> None:
        """Deletes a user everywhere. A table's round stays for its other players, with the seat unnamed."""
        await self._sql.write(
            """DELETE FROM rounds WHERE table_id IS NULL AND id IN (
                SELECT round FROM players CROSS JOIN seats USING (server, user) WHERE players.user = ?)""",
            user,
        )
        await self._sql.write("DELETE FROM players WHERE user = ?", user)
        await self._sql.write("REPLACE INTO forgotten VALUES (?, ?)", await self._hash(user), until)

    async def forgotten_until(self, user: int) -> float:
        found = await self._sql.read(
            "SELECT until FROM forgotten WHERE user_hash = ?", await self._hash(user)
        )
        return float(found[0][0]) if found else 0

    async def prune(self, before: float, now: float, most: int) -> bool:
        """Deletes up to `most` old rounds and ledger entries. True if more may be left."""
        await self._sql.write("DELETE FROM forgotten WHERE until <= ?", now)
        rounds = await self._sql.write(
            "DELETE FROM rounds WHERE id IN (SELECT id FROM rounds WHERE ended_at < ? LIMIT ?) RETURNING id",
            *(before, most),
        )
        entries = await self._sql.write(
            """DELETE FROM ledger WHERE (server, user, event) IN (
                SELECT server, user, event FROM ledger WHERE at < ? ORDER BY at LIMIT ?
            ) RETURNING server, user, amount""",
            *(before, most),
        )
        for entry in entries:
            self._sql.hold(
                "INSERT INTO ledger VALUES (?, ?, 0, ?, 'carried', NULL, NULL) "
                "ON CONFLICT DO UPDATE SET amount = amount + excluded.amount",
                entry,
            )
        return most in (len(rounds), len(entries))

    async def unbalanced(self) -> list[tuple[int, int]]:
        """Each (server, user) whose balance is not the sum of their ledger."""
        return await self._sql.read(
            f"SELECT server, user FROM players WHERE coalesce(chips, 0) != {LEDGER_SUM}"
        )

    async def _hash(self, user: int) -> bytes:
        ((key,),) = await self._sql.read("SELECT forget_key FROM house")
        return hmac.digest(key, str(user).encode(), "sha256")
