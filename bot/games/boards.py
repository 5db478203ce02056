"""The top five."""

from collections.abc import Sequence

from msgspec import Struct

from bot.games import chips
from bot.games.context import Caller, Context
from bot.store import DIRECT_MESSAGES, Board, Score

TOP = 5
LOWEST_PLACE = 10_000


class Highscores(Struct, frozen=True):
    board: Board
    top: Sequence[Score] | None  # None in direct messages, where strangers are not ranked.
    own_score: int | None  # Only if the caller has one, and is not in `top`.
    own_place: int | None  # None below the lowest place that is counted.


async def highscores(ctx: Context, caller: Caller, board: Board) -> Highscores:
    player = await ctx.player(caller)
    if board is Board.CHIPS:
        chips.check_chips_are_on(await ctx.settings(caller.server))
        score = player.chips if player.has_bet else None
    else:
        score = player.best or None
    if caller.server == DIRECT_MESSAGES:
        return Highscores(board, None, score, None)
    top = await ctx.tx.boards.top(caller.server, board, TOP)
    if score is None or any(row.user == caller.user for row in top):
        return Highscores(board, top, None, None)
    return Highscores(board, top, score, await ctx.tx.boards.place(player, board, LOWEST_PLACE))
