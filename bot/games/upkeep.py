"""Pruning old data. Each table declares when its rows expire."""

import math

from bot.games.clock import DAY, Calendar, monday_of
from bot.games.context import Context
from bot.store.declarations import Cutoffs

PRUNE_STEP = 200  # Rows deleted in one step. It is small, so that clicks pass between the steps.
WEEKS_KEPT = 5  # This one included.
UNCONFIRMED_STEP_SECONDS = 300


async def pruning_time(ctx: Context, confirmed: bool, waited: float = 0) -> float:
    """The time to prune by, `waited` seconds after the last pruning.

    Until Discord has `confirmed` the time, the host's clock may be far ahead and would prune too much.
    So the time may then move on by only a little more than the wait.
    """
    last = await ctx.tx.upkeep.pruned_at()
    now = ctx.now if confirmed or last is None else min(ctx.now, last + waited + UNCONFIRMED_STEP_SECONDS)
    await ctx.tx.upkeep.save_pruned_at(now)
    return now


async def prune(ctx: Context, now: float, keep_days: int) -> bool:
    """Deletes a few old rows. True if more may be left."""
    oldest_week = Calendar().week(now) - WEEKS_KEPT + 1
    cutoffs = Cutoffs(now, now - keep_days * DAY, oldest_week, monday_of(oldest_week))
    await ctx.tx.tournaments.forget_old_admins(cutoffs.oldest_time)
    return await ctx.tx.upkeep.prune(cutoffs, PRUNE_STEP)


async def next_due(ctx: Context) -> float:
    """When to prune again if nobody plays: in a day, or as soon as a user's hash expires."""
    return min(ctx.now + DAY, await ctx.tx.upkeep.next_expiry() or math.inf)
