"""The week's streak, which counts only the solo classic hands that ended in that week."""

from bot.games.boards import top_place
from bot.games.clock import week_of
from bot.games.context import Context
from bot.store import Board, SavedPlayer, Score
from rules import Outcome
from rules.session import streak_after


async def count_hand(ctx: Context, player: SavedPlayer, round: int, outcome: Outcome) -> None:
    """Updates the player's record and the week's board. The caller saves the player."""
    week = week_of(ctx.now)
    if player.last_played_in(week + 1):
        return  # A click from just before midnight has been overtaken by one from just after.
    before = player.streak_in(week)
    streak = streak_after(before.current, outcome)
    player.set_streak_in(week, streak)
    if streak > before.best:
        score = Score(player.user, player.name, streak, await ctx.tx.next_number("event"))
        if place := await top_place(ctx, player, Board.WEEK, score, week):
            earlier = await ctx.tx.boards.score(player.server, Board.WEEK, player.user, week)
            if not earlier or place != await top_place(ctx, player, Board.WEEK, earlier, week):
                player.climb_round, player.climb_place = round, place
        ctx.tx.boards.save_week_score(player, Board.WEEK, week, streak, score.tiebreak)
