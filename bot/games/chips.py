"""Balances, bets and the daily gift."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from bot.errors import Reason, Refusal
from bot.games.context import Caller, Context
from bot.settings import MAX_CHIPS, Settings
from bot.store.queries.chips import LedgerEntry
from bot.store.queries.players import SavedPlayer

CHANGES_SHOWN = 10

# A bet as it was typed: chips, a share of the balance, or the most that the player may bet.
Amount = int | Fraction | Literal["most"]


class Daily(NamedTuple):
    """What /daily did."""

    given: int | None  # None if it is not due.
    chips: int
    next_at: float
    least_bet: int


class Refill(NamedTuple):
    """When /daily has more for a player."""

    due: bool
    at: float


class Balance(NamedTuple):
    """What /balance shows."""

    chips: int
    may_play: bool  # False during a ban or a break.
    can_bet: bool
    refill: Refill | None  # None where there are no daily chips.
    changes: Sequence[LedgerEntry]  # Newest first.


class Suggestions(NamedTuple):
    """Bets to suggest for the `bet` option. A field is None if the player cannot make that bet now."""

    typed: int | None = None  # Suggested even if it cannot be bet, or Enter would pick a different amount.
    last: int | None = None
    least: int | None = None
    half: int | None = None
    most: int | None = None


async def balance(ctx: Context, player: SavedPlayer) -> int:
    """The player's chips, with any starting chips that are due and that `pay` has yet to add."""
    due_at = await _starting_chips_at(ctx, player)
    is_due = due_at is not None and due_at <= ctx.now
    starting = (await ctx.settings(player.server)).starting_chips if is_due else 0
    return min((player.chips or 0) + starting, MAX_CHIPS)


async def balance_if_used(ctx: Context, player: SavedPlayer) -> int | None:
    """Like `balance`, but None for someone who has never used chips, which saves a query about /forgetme."""
    return None if player.chips is None else await balance(ctx, player)


async def _starting_chips_at(ctx: Context, player: SavedPlayer) -> float | None:
    """When the player's starting chips are due, or None if they have had them.

    They come a day after /forgetme, which would otherwise be a way to fresh chips.
    """
    if player.chips is not None:
        return player.starting_chips_at
    forgotten_until = await ctx.tx.privacy.forgotten_until(player.user)
    if forgotten_until <= ctx.now:
        return 0
    user_hash = await ctx.tx.privacy.user_hash(player.user)
    was_reset_since = await ctx.tx.resets.chip_reset_until(player.server, user_hash) > forgotten_until
    return 0 if was_reset_since else forgotten_until


async def pay(ctx: Context, player: SavedPlayer, amount: int, reason: str, round: int | None = None) -> int:
    """The one way in which play changes a balance. Returns the change, which the cap may have cut."""
    due_at = await _starting_chips_at(ctx, player)
    player.chips, player.starting_chips_at = player.chips or 0, due_at
    if due_at is not None and due_at <= ctx.now:
        player.starting_chips_at = None
        await pay(ctx, player, (await ctx.settings(player.server)).starting_chips, "start")
    amount = min(amount, MAX_CHIPS - player.chips)
    if amount:
        player.chips += amount
        player.chips_event = await ctx.tx.next_number("event")
        ctx.tx.chips.add_to_ledger(player, amount, reason, round, ctx.now)
    return amount


def check_chips_are_on(settings: Settings) -> None:
    if not settings.chips:
        raise Refusal(Reason.CHIPS_OFF)


def within_limits(settings: Settings, bet: int) -> bool:
    return settings.min_bet <= bet <= settings.max_bet


async def check_bet(ctx: Context, player: SavedPlayer, bet: int) -> None:
    """Refuses a bet that the server does not allow, or that the player cannot pay."""
    settings = await ctx.settings(player.server)
    check_chips_are_on(settings)
    chips = await balance(ctx, player)
    if chips < settings.min_bet:
        more = await refill(ctx, player)
        if more is None:
            raise Refusal(Reason.OUT_OF_CHIPS, chips=chips, least=settings.min_bet)
        reason = Reason.OUT_OF_CHIPS_DAILY_DUE if more.due else Reason.OUT_OF_CHIPS_DAILY_LATER
        raise Refusal(reason, chips=chips, least=settings.min_bet, due_at=more.at)
    most = min(chips, settings.max_bet)
    if not within_limits(settings, bet):
        raise Refusal(Reason.BET_OUTSIDE_LIMITS, bet=bet, least=settings.min_bet, most=settings.max_bet)
    if bet > chips:
        raise Refusal(Reason.BET_OVER_BALANCE, bet=bet, chips=chips, least=settings.min_bet, most=most)


def chips_in(amount: Amount, chips: int, max_bet: int) -> int:
    """What a typed amount comes to, for someone who has these chips."""
    if isinstance(amount, Fraction):
        return int(chips * amount)
    return amount if isinstance(amount, int) else min(chips, max_bet)


async def bet_for(ctx: Context, player: SavedPlayer, amount: Amount) -> int:
    """The bet that a typed amount stands for. A share that comes to nothing is refused, not taken for 0."""
    if isinstance(amount, int):
        return amount
    bet = chips_in(amount, await balance(ctx, player), (await ctx.settings(player.server)).max_bet)
    await check_bet(ctx, player, bet)
    return bet


async def suggest(ctx: Context, caller: Caller, typed: Amount | None) -> Suggestions:
    """Suggestions for the `bet` option, in which `typed` has been typed so far."""
    settings, player = await ctx.settings(caller.server), await ctx.player(caller)
    chips = await balance(ctx, player)
    if not settings.chips:
        return Suggestions()
    amounts: list[Amount] = [player.last_bet, settings.min_bet, Fraction(1, 2), "most"]
    bets = [chips_in(amount, chips, settings.max_bet) for amount in amounts]
    possible = [bet if within_limits(settings, bet) and bet <= chips else None for bet in bets]
    as_typed = None if typed is None else min(chips_in(typed, chips, settings.max_bet), MAX_CHIPS + 1)
    return Suggestions(as_typed, *possible)


def is_day_done(day: int, last_done: int) -> bool:
    """Whether something that happens once a day, and last happened on `last_done`, is done for `day`."""
    # Time zones differ by two days at most, so a day that lies further ahead came from a wrong clock.
    return 0 <= last_done - day <= 2


async def refill(ctx: Context, player: SavedPlayer) -> Refill | None:
    """None if the server gives this player no daily chips."""
    if ctx.why_not_start(player) or not (await ctx.settings(player.server)).daily_chips:
        return None
    calendar = await ctx.calendar(player.server)
    collected = is_day_done(calendar.day(ctx.now), player.daily_day)
    tomorrow = calendar.start(player.daily_day + 1) if collected else 0
    at = max(tomorrow, await ctx.tx.privacy.forgotten_until(player.user))
    return Refill(at <= ctx.now, at)


async def daily(ctx: Context, caller: Caller) -> Daily:
    """Gives the day's chips, if they are due."""
    settings, player = await ctx.settings(caller.server), await ctx.player_who_may_start(caller)
    check_chips_are_on(settings)
    more = await refill(ctx, player)
    if more is None:
        raise Refusal(Reason.NO_DAILY_CHIPS)
    receipt = await ctx.receipt(caller.interaction, "daily")
    if more.due and not receipt.is_kept:
        receipt.keep(await pay(ctx, player, settings.daily_chips, "daily"))
        player.daily_day = await ctx.today(caller.server)
        ctx.tx.players.save(player)
    calendar = await ctx.calendar(caller.server)
    next_at = calendar.day_end(ctx.now) if more.due else more.at
    return Daily(receipt.outcome, await balance(ctx, player), next_at, settings.min_bet)


async def statement(ctx: Context, caller: Caller) -> Balance:
    """What /balance shows."""
    settings, player = await ctx.settings(caller.server), await ctx.player(caller)
    check_chips_are_on(settings)
    chips, changes = await balance(ctx, player), await ctx.tx.chips.latest_in_ledger(player, CHANGES_SHOWN)
    may_play = not ctx.why_not_start(player)
    return Balance(chips, may_play, chips >= settings.min_bet, await refill(ctx, player), changes)
