"""The weekly post with all the week's winners, and the daily one with the best at the puzzle."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.errors import Reason, Refusal
from bot.games import admins, weeks
from bot.games.clock import Calendar, monday_of, week_of
from bot.games.context import Caller, Context
from bot.games.puzzle import CLOSING_HOUR
from bot.games.upkeep import WEEKS_KEPT
from bot.store.queries.announcements import Announcement
from bot.store.queries.boards import Board, Placed, Standings
from bot.store.queries.log import Deed

MOST_CHEERED = 10
MOST_TOURNAMENT_WINNERS = 10  # A busy server may hold dozens of tournaments in a week.


class WeekWinners(NamedTuple):
    """What the weekly post says."""

    week: int
    ended_at: float
    streaks: Sequence[Placed]
    puzzle: Standings
    tournament_winners: Sequence[str]  # Their names, in the order of their first win.
    more_tournament_winners: int
    cheered: Sequence[int]  # The first places whom the post mentions. Nobody, unless an admin has set it up.
    crowns_until: float | None  # None if the post is so late that the next week has ended too.

    @property
    def has_first_place(self) -> bool:
        """False if every winner has since been banned or forgotten, in which case nobody gets a crown."""
        return bool(self.tournament_winners or self.puzzle.top or self.streaks[0].place == 1)


class PuzzleBest(NamedTuple):
    """What the daily post says."""

    day: int
    top: Sequence[Placed]
    more: int  # How many others share the last place in `top`.


class Announcing(NamedTuple):
    """What /manage announce has turned on."""

    channel: int
    puzzle: bool
    week_ends_at: float


async def announce_in(ctx: Context, caller: Caller, channel: int | None, puzzle: bool | None) -> Announcing:
    """Turns the posts on. An option that is left out stays as it was."""
    await admins.check_moderator(ctx, caller)
    setup = await ctx.tx.announcements.get(caller.server)
    if channel is None:
        if setup is None or setup.error_code is not None:
            raise Refusal(Reason.NEEDS_CHANNEL)
        channel = setup.channel
    if puzzle is None:
        puzzle = bool(setup and setup.puzzle)
    receipt = await ctx.receipt(caller.interaction, "announce")
    if not receipt.is_kept:
        if await turn_on(ctx, caller, channel, puzzle):
            admins.record(ctx, caller, Deed.ANNOUNCE, channel=channel, puzzle=puzzle)
        receipt.keep()
    calendar = await ctx.calendar(caller.server)
    return Announcing(channel, puzzle, calendar.week_end(calendar.week(ctx.now)))


async def turn_on(ctx: Context, caller: Caller, channel: int, puzzle: bool, pings: bool = False) -> bool:
    """Has the posts sent to this channel. False if they were on there already, with the same `puzzle`.

    Once `pings` are asked for, they stay on until the posts are stopped.
    """
    calendar = await ctx.calendar(caller.server)
    # We reuse the row of posts that Discord refused, so that the refused week is still posted.
    setup = await ctx.tx.announcements.get(caller.server)
    setup = setup or Announcement(caller.server, 0, caller.locale, calendar.week(ctx.now) - 1)
    changed = (setup.channel, setup.puzzle, setup.error_code) != (channel, puzzle, None)
    if not setup.puzzle:
        setup.day = calendar.day(ctx.now) - 1
    setup.channel, setup.puzzle, setup.locale = channel, puzzle, caller.locale
    setup.pings = setup.pings or pings
    await set_refusal(ctx, setup, None)
    return changed


async def turn_off(ctx: Context, server: int) -> bool:
    """Stops both posts. False if they were off already."""
    if await ctx.tx.announcements.get(server) is None:
        return False
    await ctx.tx.announcements.stop(server)
    await _note_on_server(ctx, server, posts_on=False)
    return True


async def set_refusal(ctx: Context, setup: Announcement, error_code: int | None) -> None:
    """Stops the posts because Discord refuses them with this code, or with None, lets them go on."""
    setup.error_code, setup.due_at = error_code, ctx.now if error_code is None else None
    ctx.tx.announcements.save(setup)
    await _note_on_server(ctx, setup.server, posts_on=error_code is None)


async def look_again(ctx: Context, server: int) -> None:
    """Makes the posts due now, so that the sender works out the time of the next one again."""
    if (setup := await ctx.tx.announcements.get(server)) and setup.error_code is None:
        setup.due_at = ctx.now
        ctx.tx.announcements.save(setup)


async def next_post(ctx: Context, setup: Announcement) -> WeekWinners | PuzzleBest | float:
    """What is due, or else the time at which something may be. The caller saves `setup`.

    After an outage only the latest day and the latest week that have a result are posted.
    """
    # We leave out `earliest_day`, so after a change to a time zone further west, posts follow the new zone.
    calendar = Calendar((await ctx.calendar(setup.server)).zone)
    open_day = calendar.day(ctx.now)  # The earliest day whose puzzle has not closed.
    if ctx.now < calendar.start(open_day, CLOSING_HOUR):
        open_day -= 1
    open_week = week_of(open_day)
    oldest_week = open_week - WEEKS_KEPT + 1
    if setup.restored:  # Whatever is due may have been posted after the backup was taken.
        setup.day, setup.week = max(setup.day, open_day - 1), max(setup.week, open_week - 1)
        setup.restored = False
    if setup.puzzle:
        for day in reversed(range(max(setup.day + 1, monday_of(oldest_week)), open_day)):
            if (best := await ctx.tx.puzzle.day_standings(setup.server, day)).top:
                return PuzzleBest(day, best.top, best.more)
        setup.day = max(setup.day, open_day - 1)
    for week in reversed(range(max(setup.week + 1, oldest_week), open_week)):
        if winners := await _winners(ctx, setup.server, week, calendar, setup.pings):
            return winners
    setup.week = max(setup.week, open_week - 1)  # A later unban must not bring an old week up.
    return calendar.start(open_day + 1 if setup.puzzle else monday_of(open_week + 1), CLOSING_HOUR)


async def crown(ctx: Context, server: int, winners: WeekWinners) -> None:
    """Crowns every first place of a week whose post has been sent, even those that it had no room to name."""
    if winners.crowns_until:
        users = {row.user for row in winners.streaks if row.place == 1}
        users.update(await ctx.tx.boards.firsts(server, Board.PUZZLE, winners.week))
        users.update(await ctx.tx.tournaments.winners_of_week(server, winners.week))
        await ctx.tx.weeks.crown(server, list(users), winners.crowns_until)


async def _winners(
    ctx: Context, server: int, week: int, calendar: Calendar, pings: bool
) -> WeekWinners | None:
    streaks = await weeks.winners(ctx, server, week)
    puzzle = await ctx.tx.boards.standings(server, Board.PUZZLE, week)
    names = list((await ctx.tx.tournaments.winners_of_week(server, week)).values())
    if not (streaks or puzzle.top or names):
        return None
    firsts = []
    if pings:
        firsts = [row.user for row in streaks if row.place == 1]
        best_at_puzzle = await ctx.tx.boards.firsts(server, Board.PUZZLE, week)
        firsts += [user for user in best_at_puzzle if user not in firsts]
    next_week_ends_at = calendar.week_end(week + 1)
    return WeekWinners(
        week=week,
        ended_at=calendar.week_end(week),
        streaks=streaks,
        puzzle=puzzle,
        tournament_winners=names[:MOST_TOURNAMENT_WINNERS],
        more_tournament_winners=len(names[MOST_TOURNAMENT_WINNERS:]),
        cheered=firsts[:MOST_CHEERED],
        crowns_until=next_week_ends_at if next_week_ends_at > ctx.now else None,
    )


async def _note_on_server(ctx: Context, server: int, posts_on: bool) -> None:
    saved = await ctx.tx.servers.get(server)
    saved.posts_on = posts_on
    ctx.tx.servers.save(server, saved)
