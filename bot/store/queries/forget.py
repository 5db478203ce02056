"""The queries for forgetting a server. `privacy.py` has those for a user."""

from bot.store.buffer import Queries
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


class Forgetting(Queries):
    """Each call deletes only a few rows, and leaves a game that can be played and whose ledger adds up."""

    async def count_players(self, server: int) -> int:
        return int(
            await self._sql.value("SELECT count(*) FROM players WHERE server = :server", server=server)
        )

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
            if await self._sql.delete_some(table, key, "server = :server", most, server=server):
                return True
        await self._sql.write("DELETE FROM servers WHERE id = :server", server=server)
        return False

    async def seatless_rounds(self, server: int, most: int) -> bool:
        """Deletes up to `most` rounds whose players were all forgotten. True if more may be left.

        No index leads to these, so this reads every server's rounds.
        """
        seatless = "server = :server AND NOT EXISTS (SELECT 1 FROM seats WHERE seats.round = rounds.id)"
        return await self._sql.delete_some("rounds", "id", seatless, most, server=server)
