"""`blackjack forget`: the host deletes a user or a server, in steps between which clicks pass."""

import time

from bot.games import Games, privacy, table_rounds, tables
from bot.games.clock import DAY
from bot.games.confirmations import Asked, Confirmation
from bot.games.context import Caller, Context

_NOWHERE = -1  # No server has this id, so the host's request renames no player.


async def forget_user(games: Games, user: int) -> None:
    """Does what the user's own /forgetme does, even if they sit at a table."""
    while await games.run(_user_step, _host_as(games, user), everywhere=True) is Confirmation.WAITING:
        pass
    await _scrub(games)


async def forget_server(games: Games, server: int) -> None:
    """Deletes everything that is stored for this server or group chat, open hands included."""
    while await games.run_without_caller(_server_step, server, server=server):
        pass
    while await games.run_without_caller(_seatless_step, server, server=server):
        pass
    await _scrub(games)


def _host_as(games: Games, user: int) -> Caller:
    """Its interaction's id is negative, so that its receipt cannot be taken for one of Discord's."""
    return Caller(_NOWHERE, user, "", -time.time_ns(), games.clock.now())


async def _user_step(ctx: Context, caller: Caller) -> Confirmation:
    for table in await ctx.tx.tables.naming(caller.user):
        saved = await table_rounds.open_round(ctx, table)
        if saved and caller.user in saved.users:
            # The round cannot wait for its other players, and standing for them could lose their stakes.
            await table_rounds.cancel(ctx, table, saved)
    await tables.forget(ctx, caller.user)
    return await privacy.forget(ctx, caller, Asked(caller.interaction, caller.at))


async def _server_step(ctx: Context, server: int) -> bool:
    await ctx.tx.privacy.schedule_scrub(ctx.now + DAY)
    return await ctx.tx.forgetting.server(server, privacy.FORGET_STEP)


async def _seatless_step(ctx: Context, server: int) -> bool:
    return await ctx.tx.forgetting.seatless_rounds(server, privacy.FORGET_STEP)


async def _scrub(games: Games) -> None:
    """As at its deadline, since an SQLite file has no players just now whom a rewrite could delay."""
    await games.store.scrub(games.clock.now() + DAY)
