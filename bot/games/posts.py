"""What the bot posts unasked. A post is claimed, sent, and then finished, so a crash loses none."""

from typing import NamedTuple

from bot.games import announcements
from bot.games.announcements import PuzzleBest, WeekWinners
from bot.games.context import Context

# A claim keeps other processes off a post for this long. Discord drops a repeat that comes soon after.
CLAIM_SECONDS = 30


class Post(NamedTuple):
    """Something to post, and where."""

    server: int
    channel: int
    locale: str
    news: WeekWinners | PuzzleBest


async def due_times(ctx: Context) -> list[tuple[int, float]]:
    """Each server that may have something to post, and when."""
    return await ctx.tx.announcements.due_times()


async def claim(ctx: Context, server: int) -> Post | float | None:
    """The server's next post if it is due, or else when to ask again. None if nothing is to come."""
    setup = await ctx.tx.announcements.get(server)
    if setup is None or setup.due_at is None:
        return None
    if 0 < setup.due_at - ctx.now <= CLAIM_SECONDS:
        return setup.due_at
    news = await announcements.next_post(ctx, setup)
    setup.due_at = news if isinstance(news, float) else ctx.now + CLAIM_SECONDS
    ctx.tx.announcements.save(setup)
    if isinstance(news, float):
        return news
    return Post(server, setup.channel, await ctx.public_locale(server, setup.locale), news)


async def finish(ctx: Context, post: Post, refusal: int | None) -> None:
    """Records that a post is done with. A `refusal`, which is Discord's code, turns the posts off."""
    setup = await ctx.tx.announcements.get(post.server)
    if setup is None:
        return
    setup.due_at = ctx.now
    if refusal is not None:
        if setup.channel == post.channel:
            setup.refusal, setup.due_at = refusal, None
    elif isinstance(post.news, WeekWinners):
        setup.week = max(setup.week, post.news.week)
    else:
        setup.day = max(setup.day, post.news.day)
    ctx.tx.announcements.save(setup)
