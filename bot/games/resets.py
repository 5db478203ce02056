"""Resetting streaks or chips. A large server is reset in steps, so that other clicks pass between them."""

from bot.games import admins, confirmations, rounds, table_rounds
from bot.games.clock import DAY
from bot.games.confirmations import Asked, Confirmation
from bot.games.context import Caller, Context
from bot.store.queries.boards import Board
from bot.store.queries.log import Deed
from bot.store.queries.resets import EVERYONE, Reset

PLAYERS_IN_A_STEP = 500


async def begin(ctx: Context, caller: Caller, board: Board, user: int | None, asked: Asked) -> Confirmation:
    """Starts to reset one user, or everyone. Run `step` until nothing is left."""
    admins.check_admin(caller)
    if (state := await confirmations.state(ctx, caller, asked)) is not Confirmation.WAITING:
        return state
    if board is Board.CHIPS:
        user_hash = await ctx.tx.privacy.user_hash(user) if user else EVERYONE
        ctx.tx.resets.note_chip_reset(caller.server, user_hash, until=ctx.now + DAY)
    await _step(ctx, Reset(caller.interaction, caller.server, board, user or 0, user or admins.HIGHEST_ID))
    admins.record(ctx, caller, Deed.RESET_CHIPS if board is Board.CHIPS else Deed.RESET_STREAKS, user)
    return await confirmations.mark_done(ctx, caller, asked)


async def step(ctx: Context, server: int) -> bool:
    """Goes on with the server's oldest unfinished reset. False if there was none."""
    reset = next((reset for reset in await ctx.tx.resets.unfinished() if reset.server == server), None)
    if reset:
        await _step(ctx, reset)
    return reset is not None


async def unfinished_servers(ctx: Context) -> set[int]:
    return {reset.server for reset in await ctx.tx.resets.unfinished()}


async def _step(ctx: Context, reset: Reset) -> None:
    server, first = reset.server, reset.first_user
    last = await ctx.tx.resets.end_of_step(reset, PLAYERS_IN_A_STEP)
    if reset.board is Board.CHIPS:
        await _cancel_bets(ctx, server, first, last)
        starting = (await ctx.settings(server)).starting_chips
        await ctx.tx.resets.chips(server, first, last, starting, await ctx.tx.next_number("event"), ctx.now)
    else:
        await ctx.tx.resets.streaks(server, first, last, await ctx.this_week(server))
    if last == reset.last_user:
        await ctx.tx.resets.finish(reset)
    else:
        reset.first_user = last + 1
        ctx.tx.resets.save(reset)


async def _cancel_bets(ctx: Context, server: int, first: int, last: int) -> None:
    for number in await ctx.tx.resets.open_solo_bets(server, first, last):
        saved = await ctx.tx.rounds.get(number)
        assert saved
        await rounds.cancel(ctx, saved)
    for table in await ctx.tx.tables.in_server(server):
        saved = await table_rounds.open_round(ctx, table)
        if saved and any(user and first <= user <= last and saved.bet_of(user) for user in saved.users):
            await table_rounds.cancel(ctx, table, saved)
