"""Forgetting a player, and pruning old rounds."""

from bot.errors import Reason, Refusal
from bot.games import confirmations
from bot.games.clock import DAY
from bot.games.confirmations import Confirmation, Question
from bot.games.context import Caller, Context

# Small, so that clicks pass between the steps of a long prune.
PRUNE_STEP = 200


async def check_forgettable(ctx: Context, caller: Caller) -> None:
    if await ctx.tx.tables.seat_anywhere(caller.user):
        raise Refusal(Reason.SEATED_AT_TABLE)


async def forget(ctx: Context, caller: Caller, question: Question) -> Confirmation:
    """Deletes the caller in every server."""
    if (state := await confirmations.state(ctx, caller, question)) is not Confirmation.WAITING:
        return state
    await check_forgettable(ctx, caller)
    await ctx.tx.upkeep.forget(caller.user, until=ctx.now + DAY)
    return confirmations.mark_done(ctx, caller, question)


async def prune(ctx: Context, keep_days: int) -> bool:
    """One step. True if another is needed."""
    return await ctx.tx.upkeep.prune(ctx.now - keep_days * DAY, ctx.now, PRUNE_STEP)
