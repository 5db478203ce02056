"""The top five."""

from collections.abc import Sequence

from msgspec import Struct

from bot.errors import Reason
from bot.games import chips, weeks
from bot.games.context import Caller, ChatKind, Context
from bot.store.queries.boards import Board, Placed, Score
from bot.store.queries.servers import DIRECT_MESSAGES
from bot.store.queries.tournaments import Winner

LOWEST_PLACE = 10_000  # A place below this is not counted, since counting takes time.
TOURNAMENTS_SHOWN = 10
MOST_WINNERS = 3  # How many are named for one tournament, if a tie has given it several.


class Highscores(Struct, frozen=True):
    """A board, as one caller sees it."""

    board: Board
    boards: Sequence[Board]  # All that this server has.
    top: Sequence[Placed] | None  # None in direct messages, where strangers are not ranked.
    own: Score | None  # Only if the caller has a score, and is not in `top`.
    own_place: int | None  # None below the lowest place that is counted.
    week_ends_at: float
    last_winner: Placed | None  # Of last week's streaks, unless they have since been banned or forgotten.
    locale: str
    more: int = 0  # How many others share the last place in `top`.
    winners: Sequence[Winner] = ()  # Of the latest tournaments, for that board alone.


async def highscores(ctx: Context, caller: Caller, board: Board) -> Highscores:
    """A board's top five, and the caller's own place if it is lower."""
    server, settings = caller.server, await ctx.settings(caller.server)
    calendar = await ctx.calendar(server)
    week = calendar.week(ctx.now)
    if board is Board.CHIPS:
        chips.check_chips_are_on(settings)
    has = {Board.CHIPS: settings.chips, Board.WINNERS: caller.chat is ChatKind.SERVER}
    boards = [other for other in Board if has.get(other, True)]
    locale, ends_at = await ctx.public_locale(server, caller.locale), calendar.week_end(week)
    if board is Board.WINNERS:
        caller.check_in_server(Reason.TOURNAMENTS_NEED_SERVER)
        winners = await ctx.tx.tournaments.winners(server, TOURNAMENTS_SHOWN, MOST_WINNERS)
        return Highscores(board, boards, [], None, None, ends_at, None, locale, winners=winners)
    own = await ctx.tx.boards.score(server, board, caller.user, week)
    top = own_place = last_winner = None
    more = 0
    if server != DIRECT_MESSAGES:
        top, more = await ctx.tx.boards.standings(server, board, week)
        if any(row.user == caller.user for row in top):
            own = None
        elif own:
            own_place = await ctx.tx.boards.place(server, board, own, LOWEST_PLACE, week)
        if board is Board.WEEK:
            last_week = await weeks.winners(ctx, server, week - 1)
            last_winner = next((row for row in last_week if row.place == 1), None)
    return Highscores(board, boards, top, own, own_place, ends_at, last_winner, locale, more)
