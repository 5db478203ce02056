"""/manage setup: the overview of what the bot does by itself in a server, and its buttons."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.games import admins, announcements, posts, tournaments, weekly_tournaments
from bot.games.clock import DAY
from bot.games.context import Caller, Context
from bot.games.weekly_tournaments import NextStart
from bot.store.queries.announcements import Announcement
from bot.store.queries.log import Deed
from bot.store.queries.weekly_tournaments import WeeklyPlan

REFUSED_RESULT_SHOWN_SECONDS = 7 * DAY


class RefusedResult(NamedTuple):
    """A tournament's result that Discord has not let the bot post."""

    channel: int
    error_code: int
    tried_until: float | None  # None once the bot has given up.


class Overview(NamedTuple):
    """What is on, where, and what has gone wrong."""

    posts: Announcement | None
    weekly: WeeklyPlan | None  # None if it is off.
    next_weekly: NextStart | None
    open_until: float | None  # When the open tournament ends, if there is one.
    refused_result: RefusedResult | None
    timezone: str
    next_day_at: float


class Outlook(NamedTuple):
    """What /tournament adds while none is open."""

    next_weekly: NextStart | None
    refused_result: RefusedResult | None  # Only for a moderator.


async def overview(ctx: Context, caller: Caller) -> Overview:
    """How things stand. It changes nothing."""
    await admins.check_moderator(ctx, caller)
    server = caller.server
    plan, calendar = await ctx.tx.weekly_tournaments.get(server), await ctx.calendar(server)
    tournament = await tournaments.under_way(ctx, server)
    return Overview(
        posts=await ctx.tx.announcements.get(server),
        weekly=plan if plan and plan.channel else None,
        next_weekly=await weekly_tournaments.next_start(ctx, server),
        open_until=tournament.ends_at if tournament and tournament.is_open(ctx.now) else None,
        refused_result=await _refused_result(ctx, server),
        timezone=(await ctx.settings(server)).timezone,
        next_day_at=calendar.day_end(ctx.now),
    )


async def outlook(ctx: Context, caller: Caller) -> Outlook:
    """When the next weekly tournament starts, and for a moderator, why a result has not been posted."""
    refused = await _refused_result(ctx, caller.server) if await admins.is_moderator(ctx, caller) else None
    return Outlook(await weekly_tournaments.next_start(ctx, caller.server), refused)


async def lobby_locale(ctx: Context, caller: Caller, asked: int) -> str | None:
    """The language for the lobby post, or None if it has been posted. `asked` is the /manage setup's id."""
    await admins.check_moderator(ctx, caller)
    if (await ctx.receipt(asked, "lobby")).is_kept:
        return None
    return await ctx.public_locale(caller.server, caller.locale)


async def set_up_here(ctx: Context, caller: Caller, asked: int) -> Overview:
    """Turns everything on in the caller's channel. Call it once the overview's lobby has been posted."""
    await admins.check_moderator(ctx, caller)
    receipt, lobby = await ctx.receipt(caller.interaction, "set_up"), await ctx.receipt(asked, "lobby")
    if not receipt.is_kept:
        weekly = await ctx.tx.weekly_tournaments.get(caller.server)
        weekly_changed = not weekly or weekly.channel != caller.channel or weekly.error_code is not None
        posts_changed = await announcements.turn_on(ctx, caller, caller.channel, puzzle=True, pings=True)
        await weekly_tournaments.turn_on(ctx, caller)
        await posts.try_results_in(ctx, caller.server, caller.channel)
        if posts_changed or weekly_changed or not lobby.is_kept:
            admins.record(ctx, caller, Deed.SET_UP, channel=caller.channel)
        receipt.keep()
        lobby.keep()
    return await overview(ctx, caller)


async def stop_posts(ctx: Context, caller: Caller) -> Overview:
    """Stops the weekly post and the daily one."""
    return await _stop(ctx, caller, announcements.turn_off, Deed.STOP_POSTS)


async def stop_weekly_tournament(ctx: Context, caller: Caller) -> Overview:
    """Starts no more weekly tournaments. One that is open goes on."""
    return await _stop(ctx, caller, weekly_tournaments.turn_off, Deed.STOP_WEEKLY_TOURNAMENT)


async def _stop(
    ctx: Context, caller: Caller, turn_off: Callable[[Context, int], Awaitable[bool]], deed: Deed
) -> Overview:
    await admins.check_moderator(ctx, caller)
    receipt = await ctx.receipt(caller.interaction, deed.value)
    if not receipt.is_kept:
        if await turn_off(ctx, caller.server):
            admins.record(ctx, caller, deed)
        receipt.keep()
    return await overview(ctx, caller)


async def _refused_result(ctx: Context, server: int) -> RefusedResult | None:
    tournament = await ctx.tx.tournaments.last_refused(server, since=ctx.now - REFUSED_RESULT_SHOWN_SECONDS)
    if not (tournament and tournament.error_code and tournament.refused_at):
        return None
    tried_until = tournament.refused_at + posts.RETRY_SECONDS if tournament.due_at else None
    return RefusedResult(await posts.result_channel(ctx, tournament), tournament.error_code, tried_until)
