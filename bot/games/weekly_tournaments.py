"""The tournament that the bot starts by itself each Sunday. Once it is open, it is like any other."""

from typing import NamedTuple

from bot.games import activity, tournaments
from bot.games.clock import Calendar, monday_of
from bot.games.context import Caller, Context
from bot.store.queries.tournaments import Tournament, TournamentState
from bot.store.queries.weekly_tournaments import WeeklyPlan

HANDS, PRIZE = 10, 1_000


class NextStart(NamedTuple):
    """When the next weekly tournament starts."""

    at: float | None  # None if it is due, and waits only for another tournament to end.
    needs_play: bool  # Whether it will be skipped, unless someone plays before then.


async def turn_on(ctx: Context, caller: Caller) -> None:
    """Holds the weekly tournament in the caller's channel from now on."""
    plan = await ctx.tx.weekly_tournaments.get(caller.server) or WeeklyPlan(
        caller.server, None, caller.locale
    )
    plan.restored = plan.restored and plan.channel is not None  # One that was off has nothing to repeat.
    plan.channel, plan.locale, plan.due_at = caller.channel, caller.locale, ctx.now
    plan.skipped_week, plan.error_code = 0, None
    ctx.tx.weekly_tournaments.save(plan)
    await activity.set_watching(ctx, caller.server, True)


async def turn_off(ctx: Context, server: int) -> bool:
    """Starts no more, and leaves an open one running. False if it was off already."""
    plan = await ctx.tx.weekly_tournaments.get(server)
    if plan is None or plan.channel is None:
        return False
    plan.channel = plan.error_code = plan.due_at = None
    ctx.tx.weekly_tournaments.save(plan)
    await activity.set_watching(ctx, server, False)
    return True


async def look_again(ctx: Context, server: int) -> None:
    """Makes the plan due now, so that the sender of posts works out the next start again."""
    if (plan := await ctx.tx.weekly_tournaments.get(server)) and plan.channel:
        plan.due_at = ctx.now
        ctx.tx.weekly_tournaments.save(plan)


async def next_start(ctx: Context, server: int) -> NextStart | None:
    """None if the weekly tournament is off, or if the bot has lost its channel."""
    plan = await ctx.tx.weekly_tournaments.get(server)
    if plan is None or plan.channel is None or plan.error_code is not None:
        return None
    calendar = await ctx.calendar(server)
    sunday = _sunday_of(_next_week(ctx, plan, calendar))
    at = calendar.start(sunday)
    return NextStart(at if at > ctx.now else None, await activity.is_quiet(ctx, server, sunday))


async def start_if_due(ctx: Context, server: int) -> list[float]:
    """Starts this week's tournament, or skips it, once it is due. Returns the times at which to ask again."""
    plan = await ctx.tx.weekly_tournaments.get(server)
    if plan is None or plan.channel is None:
        return []
    calendar = await ctx.calendar(server)
    week = _next_week(ctx, plan, calendar)
    if calendar.start(_sunday_of(week)) <= ctx.now:
        if plan.restored:  # This week's may have been held since the backup was taken.
            plan.started_week = week
        elif await activity.is_quiet(ctx, server, _sunday_of(week)):
            plan.skipped_week = week
        elif await tournaments.under_way(ctx, server):
            return []  # The sender of posts asks again when that one ends.
        else:
            await _start(ctx, server, plan.channel, plan.locale, calendar.week_end(week))
            plan.started_week, plan.error_code = week, None
    plan.due_at, plan.restored = calendar.start(_sunday_of(_next_week(ctx, plan, calendar))), False
    ctx.tx.weekly_tournaments.save(plan)
    return [plan.due_at]


async def is_too_late(ctx: Context, server: int) -> bool:
    """Whether this week's tournament would have less than half its time left."""
    return _is_too_late(ctx, await ctx.calendar(server))


async def opened(ctx: Context, tournament: Tournament) -> None:
    """Records that an open tournament needs no opening post any more. Its tips start now."""
    tournament.due_at = tournament.ends_at
    ctx.tx.tournaments.save(tournament)
    await tournaments.note_weekly_end(ctx, tournament)


async def give_up_opening(ctx: Context, tournament: Tournament, error_code: int | None) -> None:
    """Takes back a tournament whose opening post cannot be sent, unless people have found it anyway.

    The bot tries again next Sunday, or at once if an admin sets it up again while there is time.
    """
    if await ctx.tx.tournaments.has_entries(tournament.id):
        await opened(ctx, tournament)
        return
    tournament.state, tournament.due_at = TournamentState.CALLED_OFF, None
    ctx.note_tournament(tournament)
    await ctx.tx.tournaments.delete(tournament.id)
    plan = await ctx.tx.weekly_tournaments.get(tournament.server)
    assert plan, "A plan is deleted only with its server."
    week = plan.started_week
    plan.started_week = week - 1
    if plan.channel == tournament.channel:  # Otherwise an admin has moved it, and it can start there.
        plan.skipped_week, plan.error_code = week, error_code
    ctx.tx.weekly_tournaments.save(plan)


async def _start(ctx: Context, server: int, channel: int, locale: str, ends_at: float) -> None:
    prize = PRIZE if (await ctx.settings(server)).chips else 0
    number, terms = await ctx.tx.next_number("event"), tournaments.Terms(hands=HANDS, prize=prize)
    tournament = await tournaments.new(ctx, number, server, channel, locale, terms)
    tournament.weekly, tournament.ends_at = True, ends_at
    tournament.due_at = ctx.now  # For its opening post.
    tournaments.save(ctx, tournament)


def _next_week(ctx: Context, plan: WeeklyPlan, calendar: Calendar) -> int:
    """The first week whose tournament can still start."""
    this_week = calendar.week(ctx.now)
    earliest = this_week + 1 if _is_too_late(ctx, calendar) else this_week
    return max(earliest, plan.started_week + 1, plan.skipped_week + 1)


def _is_too_late(ctx: Context, calendar: Calendar) -> bool:
    week = calendar.week(ctx.now)
    return ctx.now > (calendar.start(_sunday_of(week)) + calendar.week_end(week)) / 2


def _sunday_of(week: int) -> int:
    return monday_of(week + 1) - 1
