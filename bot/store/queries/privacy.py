"""The queries for forgetting a user."""

import hmac

from bot.store import rows
from bot.store.buffer import Queries
from bot.store.queries.chips import fold_ledger

_SAVE_FORGOTTEN = rows.upsert("forgotten", ["user_hash", "until"], key=["user_hash"])


class Privacy(Queries):
    """What must outlast /forgetme names its user only by `user_hash`."""

    async def servers_of(self, user: int) -> list[int]:
        """The servers in which the user has played."""
        found = await self._sql.read('SELECT server FROM players WHERE "user" = :user', user=user)
        return [row["server"] for row in found]

    async def forget_history(self, user: int, most: int) -> bool:
        """Deletes up to `most` of a user's finished rounds and ledger entries. True if more may be left."""
        for server in await self.servers_of(user):
            values = {"server": server, "user": user, "most": most}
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
            entries = await fold_ledger(
                self._sql, 'server = :server AND "user" = :user AND event > 0 LIMIT :most', **values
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
            for table in ("players", "puzzle_tries", "practice")
        ]
        logged = await self._sql.write(
            'UPDATE admin_log SET "user" = 0 WHERE "user" = :user AND "user" > 0 RETURNING id', user=user
        )
        if any(deleted) or logged:
            self._sql.hold(_SAVE_FORGOTTEN, {"user_hash": await self.user_hash(user), "until": until})
            await self.schedule_scrub(until)

    async def schedule_scrub(self, due: float) -> None:
        """Notes that traces of what was deleted may be in the file."""
        await self._sql.write("UPDATE house SET scrub_due = coalesce(scrub_due, :due)", due=due)

    async def forgotten_until(self, user: int) -> float:
        """The end of the day that follows the user's /forgetme, or 0."""
        query = "SELECT until FROM forgotten WHERE user_hash = :hash"
        return await self._sql.value(query, hash=await self.user_hash(user)) or 0

    async def user_hash(self, user: int) -> bytes:
        """A keyed hash of the user's id."""
        row = await self._sql.lookup("forget_key", "SELECT forget_key FROM house")
        assert row, "The table `house` always has one row."
        return hmac.digest(row["forget_key"], str(user).encode(), "sha256")
