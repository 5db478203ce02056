"""The week's streak, which counts only the solo classic hands that ended in that week."""

from bot.games.context import Context
from bot.games.upkeep import WEEKS_KEPT
from bot.store import DIRECT_MESSAGES, TOP, Board, Placed, SavedPlayer, Score
from rules import Outcome
from rules.session import streak_after

LEAST_NEWS = 3  # A shorter streak is luck that everyone has, so nothing is made of it.


async def count_hand(ctx: Context, player: SavedPlayer, round: int, outcome: Outcome) -> None:
    """Updates the player's record and the week's board. The caller saves the player."""
    week = await ctx.this_week(player.server)
    if player.last_played_in(week + 1):
        return  # A click from just before midnight has been overtaken by one from just after.
    before = player.streak_in(week)
    streak = streak_after(before.current, outcome)
    player.set_streak_in(week, streak)
    if streak > before.best:
        score = Score(player.user, player.name, streak, await ctx.tx.next_number("event"))
        if place := await place_to_celebrate(ctx, player, Board.WEEK, score, week):
            earlier = await ctx.tx.boards.score(player.server, Board.WEEK, player.user, week)
            if not earlier or place != await place_to_celebrate(ctx, player, Board.WEEK, earlier, week):
                player.climb_round, player.climb_place = round, place
        ctx.tx.boards.save_week_score(player, Board.WEEK, week, streak, score.tiebreak)


async def winners(ctx: Context, server: int, week: int) -> list[Placed]:
    """The top five streaks of a week that has ended, as they stood at its end."""
    if week <= (await ctx.tx.server(server)).settled_week:
        return await ctx.tx.weeks.winners(server, week)
    top = await ctx.tx.boards.top(server, Board.WEEK, TOP, week)
    return [Placed(place, row.user, row.name, row.score) for place, row in enumerate(top, 1)]


async def settle(ctx: Context, server: int) -> None:
    """Records the winners of weeks that have ended. Call it before a ban or /forgetme changes a board."""
    saved, last_week = await ctx.tx.server(server), await ctx.this_week(server) - 1
    if server != DIRECT_MESSAGES and saved.settled_week < last_week:
        for week in range(max(saved.settled_week, last_week - WEEKS_KEPT) + 1, last_week + 1):
            for winner in await winners(ctx, server, week):
                ctx.tx.weeks.add_winner(server, week, winner)
        saved.settled_week = last_week
        ctx.tx.save_server(server, saved)


async def place_to_celebrate(
    ctx: Context, player: SavedPlayer, board: Board, score: Score, week: int = 0
) -> int | None:
    """The place in the top five that a streak gives the player, if it is long enough to be news."""
    if player.server == DIRECT_MESSAGES or player.banned or score.score < LEAST_NEWS:
        return None
    return await ctx.tx.boards.place(player.server, board, score, TOP, week)
