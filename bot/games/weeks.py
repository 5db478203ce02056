"""The week's streak, which counts only the solo classic hands that ended in that week."""

from bot.games.clock import week_of
from bot.games.context import Context
from bot.store import DIRECT_MESSAGES, TOP, Board, SavedPlayer
from rules import Outcome
from rules.session import streak_after


async def count_hand(ctx: Context, player: SavedPlayer, round: int, outcome: Outcome) -> None:
    """Updates the player's record and the week's board. The caller saves the player."""
    week = week_of(ctx.now)
    if week == player.week - 1:
        return  # A click from just before midnight has been overtaken by one from just after.
    if week != player.week:
        player.week, player.week_streak, player.week_best = week, 0, 0
    player.week_streak = streak_after(player.week_streak, outcome)
    if player.week_streak > player.week_best:
        player.week_best = player.week_streak
        if player.server != DIRECT_MESSAGES and not player.banned:
            await _note_climb(ctx, player, round)
        ctx.tx.boards.save_week_score(
            player, Board.WEEK, week, player.week_best, await ctx.tx.next_number("event")
        )


async def _note_climb(ctx: Context, player: SavedPlayer, round: int) -> None:
    top = await ctx.tx.boards.leaders(player.server, Board.WEEK, player.week)
    before = next((place for place, (user, _) in enumerate(top, 1) if user == player.user), TOP + 1)
    after = 1 + sum(score >= player.week_best for _, score in top)
    if after < before:
        player.climb_round, player.climb_place = round, after
