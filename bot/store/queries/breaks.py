"""The breaks that people have taken from the game."""

from bot.store.buffer import Queries
from bot.store.declarations import OnForget, StoredTable

_BREAKS = StoredTable(
    "breaks", key=["user_hash"], users={"user_hash": OnForget.KEEP_HASH}, server=None, expired="until <= :now"
)


class Breaks(Queries):
    """A break names its user by a hash, because it outlasts /forgetme."""

    async def until(self, user_hash: bytes) -> float:
        """When the user's latest break ends, or 0."""
        query = "SELECT until FROM breaks WHERE user_hash = :hash"
        return await self._sql.value(query, hash=user_hash) or 0
