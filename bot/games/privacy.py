"""Forgetting a player, and pruning old rounds."""

from bot.errors import Reason, Refusal
from bot.games import confirmations, tables
from bot.games.clock import DAY, day_of, week_end, week_of
from bot.games.confirmations import Asked, Confirmation
from bot.games.context import Caller, Context

# Small, so that clicks pass between the steps of a long deletion.
PRUNE_STEP = FORGET_STEP = 200
WEEKS_KEPT = 5  # This one included.
UNCONFIRMED_STEP_SECONDS = 300


async def check_forgettable(ctx: Context, caller: Caller) -> None:
    """Refuses a caller whom a table still needs."""
    if await tables.plays_at_a_table(ctx, caller.user):
        raise Refusal(Reason.SEATED_AT_TABLE)


async def forget(ctx: Context, caller: Caller, asked: Asked) -> Confirmation:
    """Deletes the caller in every server. A long history takes steps: run it again while it is `WAITING`."""
    if (state := await confirmations.state(ctx, caller, asked)) is not Confirmation.WAITING:
        return state
    await check_forgettable(ctx, caller)
    if await ctx.tx.upkeep.forget_history(caller.user, FORGET_STEP):
        return Confirmation.WAITING
    await tables.forget(ctx, caller.user)
    await ctx.tx.upkeep.forget(caller.user, until=ctx.now + DAY)
    return confirmations.mark_done(ctx, caller, asked)


async def pruning_time(ctx: Context, confirmed: bool) -> float:
    """The time to prune by. A clock that Discord has not `confirmed` may be far ahead, so it moves slowly."""
    last = await ctx.tx.upkeep.pruned_at()
    now = ctx.now if confirmed or last is None else min(ctx.now, last + UNCONFIRMED_STEP_SECONDS)
    await ctx.tx.upkeep.save_pruned_at(now)
    return now


async def prune(ctx: Context, now: float, keep_days: int) -> bool:
    """One step. True if another is needed."""
    oldest_week = week_of(now) - WEEKS_KEPT + 1
    more_weeks = await ctx.tx.upkeep.prune_weeks(oldest_week, day_of(week_end(oldest_week - 1)), PRUNE_STEP)
    return await ctx.tx.upkeep.prune(now - keep_days * DAY, now, PRUNE_STEP) or more_weeks
