"""Writes each /forgetme, forgotten server and break to the journal, so `restores.py` can repeat them."""

from bot.games.context import Context
from bot.store.backups.journal import Entry, Kind


async def note(ctx: Context, kind: Kind, id: int, at: float) -> None:
    """Notes a user or a server. No rollback takes the note back, so call it once nothing can be refused."""
    id_hash, event = await ctx.tx.privacy.user_hash(id), await ctx.tx.next_number("event")
    await ctx.tx.add_to_journal(Entry(kind, id_hash, at, event))
