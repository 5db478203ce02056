"""Taking a break from the game. `Context.why_not_start` holds its player to it."""

from bot.games import journal, tables
from bot.games.clock import DAY
from bot.games.context import Caller, Context
from bot.store.backups.journal import Kind


async def ends_at(ctx: Context, caller: Caller) -> float | None:
    """When the caller's break ends. None if they are not on one."""
    until = (await ctx.player(caller)).break_until
    return until if until > ctx.now else None


async def take(ctx: Context, caller: Caller, days: int) -> float:
    """Starts a break, or makes one longer, and returns its end. Run it with `everywhere=True`.

    The end follows from the interaction's own time, so a repeated delivery changes nothing.
    """
    until = max(ctx.now + days * DAY, await ends_at(ctx, caller) or 0)
    await ctx.tx.breaks.save(caller.user, await ctx.tx.privacy.user_hash(caller.user), until)
    await tables.leave_everywhere(ctx, caller.user)
    await journal.note(ctx, Kind.BREAK, caller.user, until)
    return until
