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

    at: float | None  # None if it is due.
    waits_for_another: bool  # Whether it is due, and starts once the open tournament is over.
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
        await _end_with_its_week(ctx, server, plan.started_week)


async def _end_with_its_week(ctx: Context, server: int, week: int) -> None:
    """Further east, Sunday ends sooner. An open tournament follows, or Monday's post would miss it."""
    tournament, midnight = (
        await tournaments.under_way(ctx, server),
        (await ctx.calendar(server)).week_end(week),
    )
    if tournament and tournament.weekly and ctx.now < midnight < tournament.ends_at:
        if tournament.due_at == tournament.ends_at:  # Otherwise it is the time for its opening post.
            tournament.due_at = midnight
        tournament.ends_at = midnight
        tournaments.save(ctx, tournament)
        await tournaments.note_weekly_end(ctx, tournament)


async def next_start(ctx: Context, server: int) -> NextStart | None:
    """None if the weekly tournament is off, or if the bot has lost its channel."""
    plan = await ctx.tx.weekly_tournaments.get(server)
    if plan is None or plan.channel is None or plan.error_code is not None:
        return None
    calendar = await ctx.calendar(server)
    week, other = _next_week(ctx, plan, calendar), await tournaments.under_way(ctx, server)
    if other and other.ends_at > _last_start(calendar, week):
        week += 1
    at = calendar.start(_sunday_of(week))
    is_due, needs_play = at <= ctx.now, await activity.is_quiet(ctx, server, _sunday_of(week))
    return NextStart(None if is_due else at, is_due and other is not None, needs_play)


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
    return ctx.now > _last_start(calendar, calendar.week(ctx.now))


def _last_start(calendar: Calendar, week: int) -> float:
    """The moment at which half of the week's Sunday is left."""
    return (calendar.start(_sunday_of(week)) + calendar.week_end(week)) / 2


def _sunday_of(week: int) -> int:
    return monday_of(week + 1) - 1
