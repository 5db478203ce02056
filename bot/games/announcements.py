"""Announcing each week's winners."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.games.clock import week_of
from bot.games.context import Caller, Context
from bot.games.settings import check_admin
from bot.store import TOP, Announcement, Board, Score

# A post that is not confirmed in this time is tried again. Discord drops it if the first got through.
RETRY_SECONDS = 30


class Winners(NamedTuple):
    """An announcement that is ready to post."""

    channel: int
    locale: str
    week: int
    top: Sequence[Score]


async def announce_in(ctx: Context, caller: Caller, channel: int | None) -> None:
    """From this week on. No channel turns announcements off."""
    check_admin(caller)
    if await ctx.delivered_before(caller):
        return
    ctx.keep_receipt(caller.interaction)
    if channel is None:
        await ctx.tx.announcements.stop(caller.server)
    else:
        last_week = week_of(ctx.now) - 1
        ctx.tx.announcements.save(Announcement(caller.server, channel, caller.locale, last_week))


async def awaiting(ctx: Context, week: int, after: int, most: int) -> list[int]:
    """A page of the servers that have this week still to announce."""
    return await ctx.tx.announcements.awaiting(week, after, most)


async def claim(ctx: Context, server: int, week: int) -> Winners | None:
    """What to post, unless it is posted already, or another process has just begun to."""
    setup = await ctx.tx.announcements.get(server)
    if setup is None or setup.week >= week or abs(ctx.now - setup.tried_at) < RETRY_SECONDS:
        return None
    top = await ctx.tx.boards.top(server, Board.WEEK, TOP, week)
    setup.tried_at = ctx.now
    ctx.tx.announcements.save(setup)
    return Winners(setup.channel, await ctx.public_locale(server, setup.locale), week, top) if top else None


async def posted(ctx: Context, server: int, week: int) -> None:
    """Records that the week needs no further announcing."""
    if setup := await ctx.tx.announcements.get(server):
        setup.week, setup.tried_at = max(week, setup.week), 0
        ctx.tx.announcements.save(setup)


async def refused(ctx: Context, server: int, channel: int) -> None:
    """Discord will not take posts in this channel, so they stop."""
    setup = await ctx.tx.announcements.get(server)
    if setup and setup.channel == channel:
        await ctx.tx.announcements.stop(server)
