"""What the bot posts unasked. A post is claimed, sent, and then finished, so a crash loses none."""

from typing import NamedTuple

from bot.games import announcements, tournaments
from bot.games.announcements import PuzzleBest, WeekWinners
from bot.games.context import Context
from bot.games.tournaments import TournamentScene
from bot.store.queries.tournaments import TournamentState

# A claim keeps other processes off a post for this long. Discord drops a repeat that comes soon after.
CLAIM_SECONDS = 30


class Post(NamedTuple):
    """Something to post, and where."""

    server: int
    channel: int
    locale: str
    name: str  # The same for every try at this post, and different for every other post in the server.
    news: WeekWinners | PuzzleBest | TournamentScene


async def due_times(ctx: Context) -> list[tuple[int, float]]:
    """Each server that may have something to post, and when."""
    return await ctx.tx.announcements.due_times() + await ctx.tx.tournaments.due_times()


async def claim(ctx: Context, server: int) -> Post | list[float]:
    """The server's next post if one is due, or else the times at which to ask again."""
    times = []
    for claim_one in (_claim_result, _claim_announcement):
        found = await claim_one(ctx, server)
        if isinstance(found, Post):
            return found
        times += found
    return times


async def finish(ctx: Context, post: Post, error_code: int | None) -> None:
    """Records that a post is done with. Discord's `error_code`, if any, turns announcements off."""
    if isinstance(post.news, TournamentScene):
        if tournament := await ctx.tx.tournaments.get(post.news.tournament.id):
            tournament.due_at = None
            ctx.tx.tournaments.save(tournament)
    elif setup := await ctx.tx.announcements.get(post.server):
        setup.due_at = ctx.now
        if error_code is not None:
            if setup.channel == post.channel:
                setup.error_code, setup.due_at = error_code, None
        elif isinstance(post.news, WeekWinners):
            setup.week = max(setup.week, post.news.week)
        else:
            setup.day = max(setup.day, post.news.day)
        ctx.tx.announcements.save(setup)


async def _claim_result(ctx: Context, server: int) -> Post | list[float]:
    times = []
    for tournament in await ctx.tx.tournaments.unfinished(server):
        if tournament.state is not TournamentState.ENDED or _is_claimed(ctx, tournament.due_at):
            times.append(tournament.due_at or 0)
            continue
        scene = await tournaments.scene(ctx, tournament)
        tournament.due_at = ctx.now + CLAIM_SECONDS if scene.top else None  # Its players may all be hidden.
        ctx.tx.tournaments.save(tournament)
        if scene.top:
            return Post(server, tournament.channel, scene.locale, f"result {tournament.id}", scene)
    return times


async def _claim_announcement(ctx: Context, server: int) -> Post | list[float]:
    setup = await ctx.tx.announcements.get(server)
    if setup is None or setup.due_at is None:
        return []
    if _is_claimed(ctx, setup.due_at):
        return [setup.due_at]
    news = await announcements.next_post(ctx, setup)
    setup.due_at = news if isinstance(news, float) else ctx.now + CLAIM_SECONDS
    ctx.tx.announcements.save(setup)
    if isinstance(news, float):
        return [news]
    name = f"week {news.week}" if isinstance(news, WeekWinners) else f"day {news.day}"
    return Post(server, setup.channel, await ctx.public_locale(server, setup.locale), name, news)


def _is_claimed(ctx: Context, due_at: float | None) -> bool:
    return due_at is not None and 0 < due_at - ctx.now <= CLAIM_SECONDS
