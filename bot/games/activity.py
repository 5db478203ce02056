"""Whether people still play in a server, so that its weekly tournament is never held in an empty room."""

from bot.games.context import Context

QUIET_DAYS = 7


async def note_play(ctx: Context, server: int) -> None:
    """Call it when someone finishes a hand or answers the puzzle. It writes at most once a day."""
    saved = await ctx.tx.servers.get(server)
    if saved.played_day is not None and (today := await ctx.today(server)) > saved.played_day:
        saved.played_day = today
        ctx.tx.servers.save(server, saved)


async def set_watching(ctx: Context, server: int, watching: bool) -> None:
    """Starts or stops keeping the server's last day of play. Starting counts as play."""
    saved = await ctx.tx.servers.get(server)
    saved.played_day = await ctx.today(server) if watching else None
    ctx.tx.servers.save(server, saved)


async def is_quiet(ctx: Context, server: int, day: int) -> bool:
    """Whether nobody has played since `QUIET_DAYS` before this day."""
    return ((await ctx.tx.servers.get(server)).played_day or 0) < day - QUIET_DAYS
