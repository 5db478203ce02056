"""The queries for bans."""

from bot.store import rows
from bot.store.buffer import Queries
from bot.store.declarations import OnForget, StoredTable

_BANS = StoredTable(
    "bans",
    key=["server", "user_hash"],
    users={"user_hash": OnForget.KEEP_HASH},
    server="server",
    expired=None,
)
_BAN = rows.upsert("bans", _BANS.key, _BANS.key)
_THE_BAN = "FROM bans WHERE server = :server AND user_hash = :user_hash"


class Bans(Queries):
    """A ban names its user by a hash, because it outlasts /forgetme."""

    async def is_banned(self, server: int, user_hash: bytes) -> bool:
        key, query = ("ban", server, user_hash), f"SELECT server {_THE_BAN}"
        return bool(await self._sql.lookup(key, query, server=server, user_hash=user_hash))

    async def set_banned(self, server: int, user: int, user_hash: bytes, banned: bool) -> None:
        """Stores or lifts a ban, and copies it to the user's scores, so that the boards need no join."""
        if banned:
            self._sql.hold(_BAN, {"server": server, "user_hash": user_hash})
        else:
            await self._sql.write(f"DELETE {_THE_BAN}", server=server, user_hash=user_hash)
        for table in ("players", "week_scores"):
            await self._sql.write(
                f'UPDATE {table} SET banned = :banned WHERE server = :server AND "user" = :user',
                server=server,
                user=user,
                banned=banned,
            )

    async def listed(self, server: int, most: int) -> tuple[list[str], int]:
        """Up to `most` names of banned players, and how many bans there are in all."""
        named = await self._sql.read(
            "SELECT name FROM players WHERE server = :server AND banned LIMIT :most", server=server, most=most
        )
        bans = await self._sql.value("SELECT count(*) FROM bans WHERE server = :server", server=server)
        return sorted(player["name"] for player in named), bans
