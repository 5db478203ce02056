"""The top five."""

from collections.abc import Sequence

from msgspec import Struct

from bot.games import chips
from bot.games.clock import week_end, week_of
from bot.games.context import Caller, Context
from bot.store import DIRECT_MESSAGES, TOP, Board, SavedPlayer, Score

LOWEST_PLACE = 10_000


class Highscores(Struct, frozen=True):
    """A board, as one caller sees it."""

    board: Board
    others: Sequence[Board]  # The other boards that this server has.
    top: Sequence[Score] | None  # None in direct messages, where strangers are not ranked.
    own: Score | None  # Only if the caller has a score, and is not in `top`.
    own_place: int | None  # None below the lowest place that is counted.
    week_ends_at: float
    last_winner: Score | None  # Of last week's streaks.
    locale: str


async def highscores(ctx: Context, caller: Caller, board: Board) -> Highscores:
    """A board's top five, and the caller's own place if it is lower."""
    server, week, settings = caller.server, week_of(ctx.now), await ctx.settings(caller.server)
    if board is Board.CHIPS:
        chips.check_chips_are_on(settings)
    others = [other for other in Board if other is not board and (settings.chips or other is not Board.CHIPS)]
    own = await ctx.tx.boards.score(server, board, caller.user, week)
    top = own_place = last_winner = None
    if server != DIRECT_MESSAGES:
        top = await ctx.tx.boards.top(server, board, TOP, week)
        if own in top:
            own = None
        elif own:
            own_place = await ctx.tx.boards.place(server, board, own, LOWEST_PLACE, week)
        if board is Board.WEEK:
            last_winner = next(iter(await ctx.tx.boards.top(server, board, 1, week - 1)), None)
    locale = await ctx.public_locale(server, caller.locale)
    return Highscores(board, others, top, own, own_place, week_end(week), last_winner, locale)


async def top_place(
    ctx: Context, player: SavedPlayer, board: Board, score: Score, week: int = 0
) -> int | None:
    """The place in the top five that this score gives the player, if any."""
    if player.server == DIRECT_MESSAGES or player.banned:
        return None
    return await ctx.tx.boards.place(player.server, board, score, TOP, week)
