"""The queries for forgetting a server. `privacy.py` has those for a user."""

from bot.store.buffer import Queries
from bot.store.declarations import DECLARED
from bot.store.queries.chips import fold_ledger
from bot.store.queries.rounds import ROUNDS


class Forgetting(Queries):
    """Each call deletes only a few rows, and leaves a game that can be played and whose ledger adds up."""

    async def count_players(self, server: int) -> int:
        return int(
            await self._sql.value("SELECT count(*) FROM players WHERE server = :server", server=server)
        )

    async def server(self, server: int, most: int) -> bool:
        """Deletes the server's tables and tournaments, and up to `most` rows of each other kind.

        True if more may be left. Rounds with no seats are left for `seatless_rounds`.
        """
        values = {"server": server, "most": most}
        # A table and its open round need each other, so they go together.
        await self._sql.write(
            "DELETE FROM rounds WHERE id IN (SELECT round FROM tables WHERE server = :server)", server=server
        )
        for name in ("tables", "tournaments"):
            await self._sql.write(f"DELETE FROM {name} WHERE server = :server", server=server)
        await self._sql.write(
            "DELETE FROM rounds WHERE id IN (SELECT round FROM seats WHERE server = :server LIMIT :most)",
            **values,
        )
        if await self._sql.read("SELECT round FROM seats WHERE server = :server LIMIT 1", server=server):
            return True
        if await fold_ledger(self._sql, "server = :server AND event > 0 LIMIT :most", **values) == most:
            return True
        for table in DECLARED.values():
            if table.server is None or table.goes_with_player or table is ROUNDS:
                continue
            if await self._sql.delete_some(table, f"{table.server} = :server", most, server=server):
                return True
        return False

    async def seatless_rounds(self, server: int, most: int) -> bool:
        """Deletes up to `most` rounds whose players were all forgotten. True if more may be left.

        No index leads to these, so this reads every server's rounds.
        """
        seatless = "server = :server AND NOT EXISTS (SELECT 1 FROM seats WHERE seats.round = rounds.id)"
        return await self._sql.delete_some(ROUNDS, seatless, most, server=server)
