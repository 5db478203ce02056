"""/manage: prizes, bans, and the announcement of each week's winners."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.errors import Reason, Refusal
from bot.games import chips, tables
from bot.games.admin import check_admin
from bot.games.clock import week_of
from bot.games.context import Caller, Context
from bot.store import TOP, Announcement, Board, Score

# A post that is not confirmed in this time is tried again. Discord drops it if the first got through.
RETRY_SECONDS = 30


class Prize(NamedTuple):
    amount: int  # What was really given, or taken if it is negative.
    chips: int


class Winners(NamedTuple):
    """An announcement that is ready to post."""

    channel: int
    locale: str
    week: int
    top: Sequence[Score]


async def give(ctx: Context, caller: Caller, user: int, name: str, amount: int) -> Prize:
    """Pays a prize. A negative amount takes chips, down to 0."""
    check_admin(caller)
    if not (await ctx.settings(caller.server)).chips:
        raise Refusal(Reason.CHIPS_OFF_FOR_ADMIN)
    if not amount:
        raise Refusal(Reason.NO_AMOUNT)
    player = await ctx.player_named(caller.server, user, name)
    paid = await ctx.tx.upkeep.receipt(caller.interaction)
    if paid is None:
        paid = await chips.pay(ctx, player, max(amount, -await chips.balance(ctx, player)), "prize")
        ctx.tx.save_player(player)
        ctx.keep_receipt(caller.interaction, paid)
    return Prize(paid, await chips.balance(ctx, player))


async def set_banned(ctx: Context, caller: Caller, user: int, banned: bool) -> bool:
    """Bans or unbans a user in this server. Returns whether that changed anything."""
    check_admin(caller)
    if (changed := await ctx.tx.upkeep.receipt(caller.interaction)) is None:
        user_hash = await ctx.tx.upkeep.user_hash(user)
        changed = int(banned != await ctx.tx.contests.is_banned(caller.server, user_hash))
        await ctx.tx.contests.set_banned(caller.server, user, user_hash, banned)
        if banned:
            await tables.free_banned(ctx, caller.server, user)
        ctx.keep_receipt(caller.interaction, changed)
    return bool(changed)


async def announce_in(ctx: Context, caller: Caller, channel: int | None) -> None:
    """From this week on. No channel turns announcements off."""
    check_admin(caller)
    if await ctx.delivered_before(caller):
        return
    ctx.keep_receipt(caller.interaction)
    if channel is None:
        await ctx.tx.contests.stop_announcing(caller.server)
    else:
        last_week = week_of(ctx.now) - 1
        ctx.tx.contests.save_announcement(Announcement(caller.server, channel, caller.locale, last_week))


async def awaiting(ctx: Context, week: int, after: int, most: int) -> list[int]:
    """A page of the servers that have this week still to announce."""
    return await ctx.tx.contests.awaiting_announcement(week, after, most)


async def claim(ctx: Context, server: int, week: int) -> Winners | None:
    """What to post, unless it is posted already, or another process has just begun to."""
    setup = await ctx.tx.contests.announcement(server)
    if setup is None or setup.week >= week or abs(ctx.now - setup.tried_at) < RETRY_SECONDS:
        return None
    top = await ctx.tx.boards.top(server, Board.WEEK, TOP, week)
    setup.tried_at = ctx.now
    ctx.tx.contests.save_announcement(setup)
    return Winners(setup.channel, await ctx.public_locale(server, setup.locale), week, top) if top else None


async def posted(ctx: Context, server: int, week: int) -> None:
    """Records that the week needs no further announcing."""
    if setup := await ctx.tx.contests.announcement(server):
        setup.week, setup.tried_at = max(week, setup.week), 0
        ctx.tx.contests.save_announcement(setup)


async def refused(ctx: Context, server: int, channel: int) -> None:
    """Discord will not take posts in this channel, so they stop."""
    setup = await ctx.tx.contests.announcement(server)
    if setup and setup.channel == channel:
        await ctx.tx.contests.stop_announcing(server)
