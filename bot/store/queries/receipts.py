"""The queries for receipts, which say that an interaction has been carried out."""

from bot.store import rows
from bot.store.buffer import Queries

_SAVE = rows.upsert("receipts", ["id", "outcome", "until"], key=["id"])


class Receipts(Queries):
    """They keep an interaction that Discord delivers twice from counting twice."""

    async def outcome(self, interaction: int) -> int | None:
        """The number that was kept for this interaction, or None if it has no receipt."""
        query = "SELECT outcome FROM receipts WHERE id = :id"
        row = await self._sql.lookup(("receipt", interaction), query, id=interaction)
        return row["outcome"] if row else None

    def keep(self, interaction: int, outcome: int, until: float) -> None:
        self._sql.hold(
            _SAVE, {"id": interaction, "outcome": outcome, "until": until}, ("receipt", interaction)
        )
