"""The week's streak, which counts only the solo classic hands that ended in that week."""

from collections.abc import Sequence

from bot.games.context import Context
from bot.games.upkeep import WEEKS_KEPT
from bot.store.queries.boards import TOP, Board, Placed, Score
from bot.store.queries.players import SavedPlayer
from bot.store.queries.servers import DIRECT_MESSAGES
from rules import Outcome
from rules.session import streak_after

LEAST_NEWS = 3  # Everyone gets shorter streaks by luck, so a hand does not announce them.


async def count_hand(ctx: Context, player: SavedPlayer, round: int, outcome: Outcome) -> None:
    """Updates the player's record and the week's board. The caller saves the player."""
    week = await ctx.this_week(player.server)
    if player.last_played_in(week + 1):
        return  # This click is from before midnight, but one from the new week was counted first.
    before = player.streak_in(week)
    streak = streak_after(before.current, outcome)
    player.set_streak_in(week, streak)
    if streak > before.best:
        score = Score(player.user, player.name, streak, await ctx.tx.next_number("event"))
        if is_news(player, streak):
            top = await ctx.tx.boards.top(player.server, Board.WEEK, TOP, week)
            # A place that they reached with too short a streak was never announced, so it is news now.
            own = [row for row in top if row.user == player.user and row.score >= LEAST_NEWS]
            held = [place_among(top, row) for row in own]
            if (place := place_among(top, score)) and place not in held:
                player.climb_round, player.climb_place = round, place
        ctx.tx.boards.save_week_score(player, Board.WEEK, week, streak, score.tiebreak)


async def winners(ctx: Context, server: int, week: int) -> list[Placed]:
    """The top five streaks of a week that has ended, as they stood at its end."""
    if week <= (await ctx.tx.servers.get(server)).settled_week:
        return await ctx.tx.weeks.winners(server, week)
    top = await ctx.tx.boards.top(server, Board.WEEK, TOP, week)
    return [Placed(place, row.user, row.name, row.score) for place, row in enumerate(top, 1)]


async def settle(ctx: Context, server: int) -> None:
    """Records the winners of weeks that have ended. Call it before a ban or /forgetme changes a board."""
    saved, last_week = await ctx.tx.servers.get(server), await ctx.this_week(server) - 1
    if server != DIRECT_MESSAGES and saved.settled_week < last_week:
        for week in range(max(saved.settled_week, last_week - WEEKS_KEPT) + 1, last_week + 1):
            for winner in await winners(ctx, server, week):
                ctx.tx.weeks.add_winner(server, week, winner)
        saved.settled_week = last_week
        ctx.tx.servers.save(server, saved)


def is_news(player: SavedPlayer, streak: int) -> bool:
    """Whether the player is on the boards, with a streak whose place is worth telling."""
    return streak >= LEAST_NEWS and player.server != DIRECT_MESSAGES and not player.banned


def place_among(top: Sequence[Score], score: Score) -> int | None:
    """This score's place, whether or not it is saved yet. None if that is below the top five."""
    ahead = sum((-rival.score, rival.tiebreak) < (-score.score, score.tiebreak) for rival in top)
    return ahead + 1 if ahead < TOP else None
