"""The posts that /manage announce turns on: each week's winners, and each day's best at the puzzle."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.errors import Reason, Refusal
from bot.games import admins, weeks
from bot.games.clock import Calendar
from bot.games.context import Caller, Context
from bot.games.puzzle import CLOSING_HOUR
from bot.games.upkeep import WEEKS_KEPT
from bot.store.queries.announcements import Announcement
from bot.store.queries.boards import Placed
from bot.store.queries.log import Deed


class WeekWinners(NamedTuple):
    week: int
    ended_at: float
    top: Sequence[Placed]


class PuzzleBest(NamedTuple):
    day: int
    top: Sequence[Placed]
    more: int  # How many others share the last place in `top`.


class Announcing(NamedTuple):
    """What /manage announce has turned on."""

    channel: int
    puzzle: bool
    week_ends_at: float


async def announce_in(
    ctx: Context, caller: Caller, channel: int | None, puzzle: bool | None
) -> Announcing | None:
    """Turns the posts on, or with neither option, off. An option that is left out stays as it was."""
    await admins.check_moderator(ctx, caller)
    calendar = await ctx.calendar(caller.server)
    receipt = await ctx.receipt(caller.interaction, "announce")
    if not receipt.is_kept:
        if channel is None and puzzle is None:
            await ctx.tx.announcements.stop(caller.server)
        else:
            channel = await _turn_on(ctx, caller, calendar, channel, puzzle)
        receipt.keep()
        admins.record(ctx, caller, Deed.ANNOUNCE, channel=channel)
    setup = await ctx.tx.announcements.get(caller.server)
    week_ends_at = calendar.week_end(calendar.week(ctx.now))
    return Announcing(setup.channel, setup.puzzle, week_ends_at) if setup else None


async def look_again(ctx: Context, server: int) -> None:
    """Has the time of the server's next post worked out afresh."""
    if (setup := await ctx.tx.announcements.get(server)) and setup.error_code is None:
        setup.due_at = ctx.now
        ctx.tx.announcements.save(setup)


async def next_post(ctx: Context, setup: Announcement) -> WeekWinners | PuzzleBest | float:
    """What is due, or else the time at which something may be. The caller saves `setup`."""
    # After a move west a post waits for the new zone, so this calendar has no earliest day.
    calendar = Calendar((await ctx.calendar(setup.server)).zone)
    this_week = calendar.week(ctx.now)
    # After a long outage, only the last week in which anybody played is posted.
    for week in range(this_week - 1, max(setup.week, this_week - WEEKS_KEPT), -1):
        if winners := await weeks.winners(ctx, setup.server, week):
            return WeekWinners(week, calendar.week_end(week), winners)
    setup.week = max(setup.week, this_week - 1)  # A later unban must not bring an old week up.
    if not setup.puzzle:
        return calendar.week_end(this_week)
    day = calendar.day(ctx.now) - 1  # The last day whose tries have closed.
    if calendar.start(day + 1, CLOSING_HOUR) > ctx.now:
        day -= 1
    if day > setup.day and (best := await ctx.tx.puzzle.day_standings(setup.server, day)).top:
        return PuzzleBest(day, best.top, best.more)
    setup.day = max(setup.day, day)
    return min(calendar.week_end(this_week), calendar.start(day + 2, CLOSING_HOUR))


async def _turn_on(
    ctx: Context, caller: Caller, calendar: Calendar, channel: int | None, puzzle: bool | None
) -> int:
    # A setup that Discord's refusal turned off keeps its `week`, so the refused week is still posted.
    setup = await ctx.tx.announcements.get(caller.server)
    if channel is None and (setup is None or setup.error_code is not None):
        raise Refusal(Reason.NEEDS_CHANNEL)
    setup = setup or Announcement(caller.server, 0, caller.locale, calendar.week(ctx.now) - 1)
    if not setup.puzzle:
        setup.day = calendar.day(ctx.now) - 1
    setup.channel, setup.puzzle = channel or setup.channel, setup.puzzle if puzzle is None else puzzle
    setup.locale, setup.error_code, setup.due_at = caller.locale, None, ctx.now
    ctx.tx.announcements.save(setup)
    return setup.channel
