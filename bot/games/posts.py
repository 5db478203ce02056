"""What the bot posts unasked. A post is claimed, sent, and then finished, so a crash loses none."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.games import announcements, tournament_scene, tournaments, weekly_tournaments
from bot.games.announcements import PuzzleBest, WeekWinners
from bot.games.clock import DAY, HOUR
from bot.games.context import Context
from bot.games.tournament_scene import TournamentScene
from bot.store.queries.tournaments import Tournament, TournamentState

# While one process sends a post, others leave it alone for this long. If it is then sent a second time,
# Discord drops the copy, because both have the same nonce.
CLAIM_SECONDS = 30
# A result that Discord refuses is tried again for a day. The gaps double, from the shortest to the longest.
RETRY_SECONDS, SHORTEST_GAP_SECONDS, LONGEST_GAP_SECONDS = DAY, 120, 2 * HOUR


class Post(NamedTuple):
    """Something to post, and where."""

    server: int
    channel: int
    locale: str
    name: str  # The same for every try at this post, and different for every other post in the server.
    news: WeekWinners | PuzzleBest | TournamentScene  # A scene is of an opening, or of a result.
    pings: Sequence[int] = ()  # Those of the users that it mentions who may be pinged.


async def due_times(ctx: Context) -> list[tuple[int, float]]:
    """Each server that may have something to post, and when."""
    kinds = (ctx.tx.announcements, ctx.tx.tournaments, ctx.tx.weekly_tournaments)
    return [due for kind in kinds for due in await kind.due_times()]


async def look_again(ctx: Context, server: int) -> None:
    """Call it when the server's time zone changes, since that moves all that is due."""
    await announcements.look_again(ctx, server)
    await weekly_tournaments.look_again(ctx, server)


async def claim(ctx: Context, server: int) -> Post | list[float]:
    """The server's next post if one is due, or else the times at which to ask again."""
    times = await weekly_tournaments.start_if_due(ctx, server)
    for claim_one in (_claim_for_tournament, _claim_announcement):
        found = await claim_one(ctx, server)
        if isinstance(found, Post):
            return found
        times += found
    return times


async def finish(ctx: Context, post: Post, message: int) -> None:
    """Records that a post has been sent, as this message."""
    await _note_channel_works(ctx, post.server, post.channel)
    if isinstance(post.news, TournamentScene):
        await _finish_for_tournament(ctx, post.news, message)
        return
    await _pass_announcement(ctx, post.server, post.news)
    if isinstance(post.news, WeekWinners):
        await announcements.crown(ctx, post.server, post.news)


async def note_refusal(ctx: Context, post: Post, error_code: int, lasting: bool) -> None:
    """Records that Discord has refused a post. After a `lasting` refusal it would refuse the next one too."""
    if isinstance(post.news, TournamentScene):
        tournament = await ctx.tx.tournaments.get(post.news.tournament.id)
        if tournament and not post.news.is_open:
            _try_result_later(ctx, tournament, error_code)
        elif tournament and _needs_opening(ctx, tournament):
            await weekly_tournaments.give_up_opening(ctx, tournament, error_code)
    elif not lasting:
        await _pass_announcement(ctx, post.server, post.news)
    elif (setup := await ctx.tx.announcements.get(post.server)) and setup.channel == post.channel:
        await announcements.set_refusal(ctx, setup, error_code)


async def try_results_in(ctx: Context, server: int, channel: int) -> None:
    """Retries each tournament result that Discord refused, in a channel that has just taken a post."""
    for tournament in await ctx.tx.tournaments.unfinished(server):
        if tournament.error_code is not None:
            if tournament.channel != channel:
                tournament.channel, tournament.message = channel, None
            tournament.due_at = ctx.now
            ctx.tx.tournaments.save(tournament)


async def result_channel(ctx: Context, tournament: Tournament) -> int:
    """The channel for the result. For a weekly tournament, it is the one last chosen in /manage setup."""
    plan = await ctx.tx.weekly_tournaments.get(tournament.server) if tournament.weekly else None
    return plan.channel if plan and plan.channel else tournament.channel


async def _claim_for_tournament(ctx: Context, server: int) -> Post | list[float]:
    times = []
    for tournament in await ctx.tx.tournaments.unfinished(server):
        post = None
        if _needs_opening(ctx, tournament) and not _must_wait(ctx, tournament.due_at, CLAIM_SECONDS):
            post = await _claim_opening(ctx, tournament)
        elif tournament.state is TournamentState.ENDED and not _must_wait(
            ctx, tournament.due_at, LONGEST_GAP_SECONDS
        ):
            post = await _claim_result(ctx, tournament)
        if post:
            return post
        if tournament.due_at is not None:
            times.append(tournament.due_at)
    return times


async def _claim_opening(ctx: Context, tournament: Tournament) -> Post | None:
    if await weekly_tournaments.is_too_late(ctx, tournament.server):
        await weekly_tournaments.give_up_opening(ctx, tournament, None)
        return None
    tournament.due_at = ctx.now + CLAIM_SECONDS
    ctx.tx.tournaments.save(tournament)
    scene = await tournament_scene.scene(ctx, tournament)
    return Post(tournament.server, tournament.channel, scene.locale, f"opening {tournament.id}", scene)


async def _claim_result(ctx: Context, tournament: Tournament) -> Post | None:
    server, scene = tournament.server, await tournament_scene.scene(ctx, tournament)
    if not scene.top:  # All its players have been banned or forgotten since it ended.
        close_result(ctx, tournament)
        return None
    tournament.due_at = ctx.now + CLAIM_SECONDS
    ctx.tx.tournaments.save(tournament)
    channel, pings = await result_channel(ctx, tournament), await _pingable(ctx, server, scene.winners)
    return Post(server, channel, scene.locale, f"result {tournament.id}", scene, pings)


async def _finish_for_tournament(ctx: Context, posted: TournamentScene, message: int) -> None:
    tournament = await ctx.tx.tournaments.get(posted.tournament.id)
    if tournament is None:
        return
    if not posted.is_open:
        close_result(ctx, tournament)
        return
    if _needs_opening(ctx, tournament):
        await weekly_tournaments.opened(ctx, tournament)
    await tournaments.move_to_message(ctx, tournament.id, message)
    if tournament.version != posted.tournament.version:  # It changed while its post was on the way.
        tournament.message = message
        ctx.note_tournament(tournament)


def close_result(ctx: Context, tournament: Tournament) -> None:
    """Records that a tournament's result needs no post any more."""
    tournament.due_at = tournament.error_code = tournament.refused_at = None
    ctx.tx.tournaments.save(tournament)


def _try_result_later(ctx: Context, tournament: Tournament, error_code: int) -> None:
    tournament.error_code, tournament.refused_at = error_code, tournament.refused_at or ctx.now
    refused_for = ctx.now - tournament.refused_at
    gap = min(max(refused_for, SHORTEST_GAP_SECONDS), LONGEST_GAP_SECONDS, RETRY_SECONDS - refused_for)
    tournament.due_at = ctx.now + gap if gap > 0 else None
    ctx.tx.tournaments.save(tournament)


async def _claim_announcement(ctx: Context, server: int) -> Post | list[float]:
    setup = await ctx.tx.announcements.get(server)
    if setup is None or setup.due_at is None:
        return []
    if _must_wait(ctx, setup.due_at, CLAIM_SECONDS):
        return [setup.due_at]
    news = await announcements.next_post(ctx, setup)
    setup.due_at = news if isinstance(news, float) else ctx.now + CLAIM_SECONDS
    ctx.tx.announcements.save(setup)
    if isinstance(news, float):
        return [news]
    locale = await ctx.public_locale(server, setup.locale)
    if isinstance(news, PuzzleBest):
        return Post(server, setup.channel, locale, f"day {news.day}", news)
    pings = await _pingable(ctx, server, news.cheered)
    return Post(server, setup.channel, locale, f"week {news.week}", news, pings)


async def _pass_announcement(ctx: Context, server: int, news: WeekWinners | PuzzleBest) -> None:
    """Moves on to the post after this one."""
    if setup := await ctx.tx.announcements.get(server):
        if isinstance(news, WeekWinners):
            setup.week = max(setup.week, news.week)
        else:
            setup.day = max(setup.day, news.day)
        setup.due_at = ctx.now
        ctx.tx.announcements.save(setup)


async def _note_channel_works(ctx: Context, server: int, channel: int) -> None:
    """A post got through in this channel, so we restart whatever Discord's refusal had stopped there."""
    setup, plan = await ctx.tx.announcements.get(server), await ctx.tx.weekly_tournaments.get(server)
    if setup and setup.channel == channel and setup.error_code is not None:
        await announcements.set_refusal(ctx, setup, None)
    if plan and plan.channel == channel:
        plan.error_code = None
        ctx.tx.weekly_tournaments.save(plan)


async def _pingable(ctx: Context, server: int, users: Sequence[int]) -> list[int]:
    players = [await ctx.tx.players.get(server, user) for user in users]
    return [player.user for player in players if player and not ctx.why_not_start(player)]


def _needs_opening(ctx: Context, tournament: Tournament) -> bool:
    """Whether a weekly tournament's opening post is unsent. Sending it sets `due_at` to `ends_at`."""
    return tournament.weekly and tournament.is_open(ctx.now) and tournament.due_at != tournament.ends_at


def _must_wait(ctx: Context, due_at: float | None, longest: float) -> bool:
    """Whether `due_at` is still ahead. A wait of over `longest` came from a wrong clock, so it is ignored."""
    return due_at is not None and 0 < due_at - ctx.now <= longest
