"""The breaks that people have taken from the game."""

from bot.store import rows
from bot.store.buffer import Queries
from bot.store.declarations import OnForget, StoredTable

_BREAKS = StoredTable(
    "breaks", key=["user_hash"], users={"user_hash": OnForget.KEEP_HASH}, server=None, expired="until <= :now"
)
_SAVE = rows.upsert("breaks", ["user_hash", "until"], _BREAKS.key)


class Breaks(Queries):
    """A break names its user by a hash, because it outlasts /forgetme."""

    async def until(self, user_hash: bytes) -> float:
        """When the user's latest break ends, or 0."""
        query = "SELECT until FROM breaks WHERE user_hash = :hash"
        return await self._sql.value(query, hash=user_hash) or 0

    async def save(self, user: int, user_hash: bytes, until: float) -> None:
        """Also copies the break's end to the user's record in each server, where a deal looks for it."""
        self._sql.hold(_SAVE, {"user_hash": user_hash, "until": until})
        await self._sql.write(
            'UPDATE players SET break_until = :until WHERE "user" = :user', user=user, until=until
        )
