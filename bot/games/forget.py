"""The host deletes a user or a server. It goes in steps, so that a running bot's clicks pass between them."""

from bot.games import Games, journal, privacy, table_rounds
from bot.games.clock import DAY
from bot.games.context import Context
from bot.store.backups.journal import Kind


async def forget_user(games: Games, user: int, asked_at: float) -> None:
    """Does what the user's own /forgetme does, even if they sit at a table."""
    while await games.run_without_caller(_user_step, user, asked_at, everywhere=True):
        pass


async def forget_server(games: Games, server: int, asked_at: float) -> None:
    """Deletes everything that is stored for this server or group chat, open hands included."""
    await games.run_without_caller(journal.note, Kind.FORGOTTEN_SERVER, server, asked_at, server=server)
    while await games.run_without_caller(_server_step, server, server=server):
        pass
    while await games.run_without_caller(_seatless_step, server, server=server):
        pass


async def _user_step(ctx: Context, user: int, asked_at: float) -> bool:
    for table in await ctx.tx.tables.naming(user):
        saved = await table_rounds.open_round(ctx, table)
        if saved and user in saved.users:
            # The round cannot wait for its other players, and standing for them could lose their stakes.
            await table_rounds.cancel(ctx, table, saved)
    return await privacy.erase_step(ctx, user, asked_at)


async def _server_step(ctx: Context, server: int) -> bool:
    await ctx.tx.privacy.schedule_scrub(ctx.now + DAY)
    return await ctx.tx.forgetting.server(server, privacy.FORGET_STEP)


async def _seatless_step(ctx: Context, server: int) -> bool:
    return await ctx.tx.forgetting.seatless_rounds(server, privacy.FORGET_STEP)
