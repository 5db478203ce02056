"""Receipts, which say that an interaction has been carried out. Actions use `Context.receipt`."""

from bot.store import rows
from bot.store.buffer import Queries
from bot.store.declarations import StoredTable

RECEIPTS = StoredTable(
    "receipts",
    key=["id", "purpose"],
    users={},
    server=None,
    # The oldest receipts have the lowest ids, so only those need looking at.
    expired="until <= :now AND id IN (SELECT id FROM receipts ORDER BY id LIMIT :most)",
)
_SAVE = rows.upsert("receipts", ["id", "purpose", "outcome", "until"], RECEIPTS.key)


class Receipts(Queries):
    """An interaction has one receipt for each purpose, so that two features never mistake each other's."""

    async def outcomes(self, interaction: int) -> dict[str, int]:
        """The number that each of the interaction's receipts holds, by purpose."""
        key = RECEIPTS.name, interaction
        if (outcomes := self._sql.known.get(key)) is None:
            found = await self._sql.read(
                "SELECT purpose, outcome FROM receipts WHERE id = :id", id=interaction
            )
            outcomes = self._sql.known[key] = {row["purpose"]: row["outcome"] for row in found}
        return outcomes

    def keep(self, interaction: int, purpose: str, outcome: int, until: float) -> None:
        self._sql.hold(_SAVE, {"id": interaction, "purpose": purpose, "outcome": outcome, "until": until})
        if (outcomes := self._sql.known.get((RECEIPTS.name, interaction))) is not None:
            outcomes[purpose] = outcome
