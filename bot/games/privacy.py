"""/forgetme."""

from bot.errors import Reason, Refusal
from bot.games import confirmations, puzzle, tables, tournaments, weeks
from bot.games.clock import DAY
from bot.games.confirmations import Asked, Confirmation
from bot.games.context import Caller, Context

FORGET_STEP = 200  # Rows deleted in one step. It is small, so that clicks pass between the steps.


async def check_forgettable(ctx: Context, caller: Caller) -> None:
    """Refuses a caller who is in a table's open round, or has joined its next."""
    if await tables.plays_at_a_table(ctx, caller.user):
        raise Refusal(Reason.SEATED_AT_TABLE)


async def forget(ctx: Context, caller: Caller, asked: Asked) -> Confirmation:
    """Deletes the caller in every server. A long history takes steps: run it again while it is `WAITING`."""
    if (state := await confirmations.state(ctx, caller, asked)) is not Confirmation.WAITING:
        return state
    await check_forgettable(ctx, caller)
    if await ctx.tx.privacy.forget_history(caller.user, FORGET_STEP):
        return Confirmation.WAITING
    for server in await ctx.tx.privacy.servers_of(caller.user):
        await weeks.settle(ctx, server)
        if tournament := await tournaments.before_hiding(ctx, server, caller.user):
            await ctx.tx.tournaments.note_forgotten(tournament, await ctx.tx.privacy.user_hash(caller.user))
    await puzzle.before_forgetting(ctx, caller.user)
    await tables.forget(ctx, caller.user)
    await ctx.tx.privacy.forget(caller.user, until=ctx.now + DAY)
    return await confirmations.mark_done(ctx, caller, asked)
