"""Deleting what is no longer wanted, and checking what is left."""

import hmac

import aiosqlite

from bot.store.statements import Statements

LEDGER_SUM = (
    "(SELECT coalesce(sum(amount), 0) FROM ledger WHERE server = players.server AND user = players.user)"
)


# Rewriting a file of this size holds clicks up for about a seventh of a second.
SCRUB_AT_ONCE_BYTES = 10_000_000


async def scrub(db: aiosqlite.Connection, now: float) -> None:
    """Clears forgotten players out of the file: a small one at once, and a large one at most once a day.

    secure_delete zeroes their rows, but the log keeps old pages, and a page that was rebalanced can keep
    a stray copy of a row until the file is rewritten.
    """
    ((due, size),) = await db.execute_fetchall(
        "SELECT scrub_due, page_count * page_size FROM house, pragma_page_count, pragma_page_size"
    )
    if due is None:
        return
    if rewrite := size <= SCRUB_AT_ONCE_BYTES or due <= now:
        await db.execute("UPDATE house SET scrub_due = ?", (now + 86_400,))  # In case this fails.
        await db.execute("VACUUM")
    ((blocked, _, _),) = await db.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
    if rewrite and not blocked:
        await db.execute("UPDATE house SET scrub_due = NULL")


class Upkeep:
    def __init__(self, sql: Statements) -> None:
        self._sql = sql

    async def claim_confirmation(self, asked_by: int, until: float) -> bool:
        """True the first time."""
        claim = "INSERT INTO confirmations VALUES (?, ?) ON CONFLICT DO NOTHING RETURNING id"
        return bool(await self._sql.write(claim, asked_by, until))

    async def forget(self, user: int, until: float) -> None:
        """Deletes a user everywhere. A table's round stays for its other players, with the seat unnamed."""
        await self._sql.write(
            """DELETE FROM rounds WHERE table_id IS NULL AND id IN (
                SELECT round FROM players CROSS JOIN seats USING (server, user) WHERE players.user = ?)""",
            user,
        )
        if await self._sql.write("DELETE FROM players WHERE user = ? RETURNING server", user):
            await self._sql.write("REPLACE INTO forgotten VALUES (?, ?)", await self._hash(user), until)
            await self._sql.write("UPDATE house SET scrub_due = coalesce(scrub_due, ?)", until)

    async def forgotten_until(self, user: int) -> float:
        found = await self._sql.read(
            "SELECT until FROM forgotten WHERE user_hash = ?", await self._hash(user)
        )
        return float(found[0][0]) if found else 0

    async def prune(self, before: float, now: float, most: int) -> bool:
        """Deletes up to `most` old rounds and ledger entries. True if more may be left."""
        for table in ("forgotten", "confirmations"):
            await self._sql.write(f"DELETE FROM {table} WHERE until <= ?", now)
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
