"""Balances, bets and the daily gift."""

from typing import NamedTuple

from bot.errors import Reason, Refusal
from bot.games.clock import DAY
from bot.games.context import Caller, Context
from bot.settings import MAX_CHIPS, Settings
from bot.store import SavedPlayer


class Daily(NamedTuple):
    given: int | None  # None if it is not due.
    chips: int
    next_at: float


async def balance(ctx: Context, player: SavedPlayer) -> int:
    if player.chips is not None:
        return player.chips
    if await ctx.tx.upkeep.forgotten_until(player.user) > ctx.now:
        return 0
    return (await ctx.settings(player.server)).starting_chips


async def pay(ctx: Context, player: SavedPlayer, amount: int, reason: str, round: int | None = None) -> int:
    """The one way in which play changes a balance. Returns the change, which the cap may have cut."""
    if player.chips is None:
        opening, player.chips = await balance(ctx, player), 0
        await pay(ctx, player, opening, "start")
    amount = min(amount, MAX_CHIPS - player.chips)
    if amount:
        player.chips += amount
        player.chips_event = await ctx.tx.next_number("event")
        ctx.tx.add_entry(player, amount, reason, round, ctx.now)
    return amount


def check_chips_are_on(settings: Settings) -> None:
    if not settings.chips:
        raise Refusal(Reason.CHIPS_OFF)


def check_limits(settings: Settings, bet: int) -> None:
    check_chips_are_on(settings)
    if not settings.min_bet <= bet <= settings.max_bet:
        raise Refusal(Reason.BET_OUTSIDE_LIMITS, bet=bet, least=settings.min_bet, most=settings.max_bet)


async def check_bet(ctx: Context, player: SavedPlayer, bet: int) -> None:
    settings = await ctx.settings(player.server)
    check_limits(settings, bet)
    if bet > (chips := await balance(ctx, player)):
        due = settings.daily_chips and await _daily_due_at(ctx, player) <= ctx.now
        raise Refusal(
            Reason.BET_OVER_BALANCE_DAILY_DUE if due else Reason.BET_OVER_BALANCE, bet=bet, chips=chips
        )


async def can_bet(ctx: Context, player: SavedPlayer, bet: int) -> bool:
    try:
        await check_bet(ctx, player, bet)
    except Refusal:
        return False
    return True


async def daily(ctx: Context, caller: Caller) -> Daily:
    settings, player = await ctx.settings(caller.server), await ctx.unbanned_player(caller)
    check_chips_are_on(settings)
    if not settings.daily_chips:
        raise Refusal(Reason.NO_DAILY_CHIPS)
    given = None
    if caller.interaction == player.daily_command:
        given = settings.daily_chips
    elif await _daily_due_at(ctx, player) <= ctx.now:
        given = await pay(ctx, player, settings.daily_chips, "daily")
        player.daily_day, player.daily_command = int(ctx.now // DAY), caller.interaction
        ctx.tx.save_player(player)
    return Daily(given, await balance(ctx, player), await _daily_due_at(ctx, player))


async def _daily_due_at(ctx: Context, player: SavedPlayer) -> float:
    return max((player.daily_day + 1) * DAY, await ctx.tx.upkeep.forgotten_until(player.user))
