"""The queries for forgetting a server. `privacy.py` has those for a user."""

from bot.store.buffer import Buffer
from bot.store.queries.chips import fold_ledger

# The tables that are emptied by their `server` column, in order, each with its primary key. A table whose
# few rows for each player go with that player, by ON DELETE CASCADE, need not be here.
_KEYS = {
    "announcements": "server",
    "admin_log": "id",
    "forgotten_entries": "tournament, user_hash",
    "resets": "id",
    "bans": "server, user_hash",
    "chip_resets": "server, user_hash",
    "players": 'server, "user"',
}


class Forgetting:
    """Each call deletes only a few rows, and leaves a game that can be played and whose ledger adds up."""

    def __init__(self, sql: Buffer) -> None:
        self._sql = sql

    async def count_players(self, server: int) -> int:
        (row,) = await self._sql.read(
            "SELECT count(*) AS n FROM players WHERE server = :server", server=server
        )
        return int(row["n"])

    async def count_servers(self, user: int) -> int:
        """In how many servers and chats the user has played."""
        (row,) = await self._sql.read('SELECT count(*) AS n FROM players WHERE "user" = :user', user=user)
        return int(row["n"])

    async def server(self, server: int, most: int) -> bool:
        """Deletes up to `most` rows of each kind, apart from `seatless_rounds`. True if more may be left."""
        values = {"server": server, "most": most}
        # A table and its open round need each other, so they go together.
        await self._sql.write(
            "DELETE FROM rounds WHERE id IN (SELECT round FROM tables WHERE server = :server)", server=server
        )
        for table in ("tables", "tournaments"):
            await self._sql.write(f"DELETE FROM {table} WHERE server = :server", server=server)
        await self._sql.write(
            "DELETE FROM rounds WHERE id IN (SELECT round FROM seats WHERE server = :server LIMIT :most)",
            **values,
        )
        if await self._sql.read("SELECT round FROM seats WHERE server = :server LIMIT 1", server=server):
            return True
        if await fold_ledger(self._sql, "server = :server AND event > 0 LIMIT :most", **values) == most:
            return True
        for table, key in _KEYS.items():
            deleted = await self._sql.write(
                f"""DELETE FROM {table} WHERE ({key}) IN (
                    SELECT {key} FROM {table} WHERE server = :server LIMIT :most) RETURNING {key}""",
                **values,
            )
            if len(deleted) == most:
                return True
        await self._sql.write("DELETE FROM servers WHERE id = :server", server=server)
        return False

    async def seatless_rounds(self, server: int, most: int) -> bool:
        """Deletes up to `most` rounds whose players were all forgotten. True if more may be left.

        No index leads to these, so this reads every server's rounds.
        """
        deleted = await self._sql.write(
            """DELETE FROM rounds WHERE id IN (
                SELECT id FROM rounds WHERE server = :server
                    AND NOT EXISTS (SELECT 1 FROM seats WHERE seats.round = rounds.id) LIMIT :most
            ) RETURNING id""",
            server=server,
            most=most,
        )
        return len(deleted) == most

    async def schedule_scrub(self, due: float) -> None:
        """Notes that traces of what was deleted may be in the file."""
        await self._sql.write("UPDATE house SET scrub_due = coalesce(scrub_due, :due)", due=due)
