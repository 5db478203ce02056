"""/forgetme."""

from bot.errors import Reason, Refusal
from bot.games import confirmations, journal, puzzle, tables, tournaments, weeks
from bot.games.clock import DAY
from bot.games.confirmations import Asked, Confirmation
from bot.games.context import Caller, Context
from bot.store.backups.journal import Kind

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
    if await erase_step(ctx, caller.user, ctx.now):
        return Confirmation.WAITING
    return await confirmations.mark_done(ctx, caller, asked)


async def erase_step(ctx: Context, user: int, asked_at: float) -> bool:
    """Deletes some of the user's history or, once that is gone, the user. True if more is left.

    The user must not be playing at a table.
    """
    if await ctx.tx.privacy.forget_history(user, FORGET_STEP):
        return True
    for server in await ctx.tx.privacy.servers_of(user):
        await weeks.settle(ctx, server)
        if tournament := await tournaments.before_hiding(ctx, server, user):
            await ctx.tx.tournaments.note_forgotten(tournament, await ctx.tx.privacy.user_hash(user))
    await puzzle.before_forgetting(ctx, user)
    await tables.forget(ctx, user)
    await ctx.tx.privacy.forget(user, until=asked_at + DAY)
    await journal.note(ctx, Kind.FORGOTTEN_USER, user, asked_at)
    return False
