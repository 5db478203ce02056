"""Balances, bets and the daily gift."""

from typing import NamedTuple

from bot.errors import Refusal
from bot.games.house import DAY, Caller, House
from bot.settings import MAX_CHIPS, Settings
from bot.store import Player


class Daily(NamedTuple):
    given: int | None  # None if it is not due.
    chips: int
    next_at: float


async def balance(house: House, player: Player) -> int:
    if player.chips is not None:
        return player.chips
    if await house.tx.upkeep.forgotten_until(player.user) > house.now:
        return 0
    return (await house.settings(player.server)).starting_chips


async def pay(house: House, player: Player, amount: int, reason: str, round: int | None = None) -> int:
    """The one way in which play changes a balance. Returns the change, which the cap may have cut."""
    if player.chips is None:
        opening, player.chips = await balance(house, player), 0
        await pay(house, player, opening, "start")
    amount = min(amount, MAX_CHIPS - player.chips)
    if amount:
        player.chips += amount
        player.chips_event = await house.tx.next_number("event")
        house.tx.add_entry(player, amount, reason, round, house.now)
    return amount


def check_chips_are_on(settings: Settings) -> None:
    if not settings.chips:
        raise Refusal("Chips are turned off here. Plain `/blackjack` plays for a streak.")


def check_limits(settings: Settings, bet: int) -> None:
    check_chips_are_on(settings)
    if not settings.min_bet <= bet <= settings.max_bet:
        raise Refusal(f"Bets here run from {settings.min_bet:,} to {settings.max_bet:,}, not {bet:,}.")


async def check_bet(house: House, player: Player, bet: int) -> None:
    settings = await house.settings(player.server)
    check_limits(settings, bet)
    if bet > (chips := await balance(house, player)):
        due = settings.daily_chips and await _daily_due_at(house, player) <= house.now
        advice = "`/daily` has more for you." if due else "Plain `/blackjack` needs none."
        raise Refusal(f"The bet is {bet:,}, and you have {chips:,} chips. {advice}")


async def can_bet(house: House, player: Player, bet: int) -> bool:
    try:
        await check_bet(house, player, bet)
    except Refusal:
        return False
    return True


async def daily(house: House, caller: Caller) -> Daily:
    settings, player = await house.settings(caller.server), await house.player(caller)
    check_chips_are_on(settings)
    if not settings.daily_chips:
        raise Refusal("This server gives no daily chips.")
    given = None
    if caller.interaction == player.daily_command:
        given = settings.daily_chips
    elif await _daily_due_at(house, player) <= house.now:
        given = await pay(house, player, settings.daily_chips, "daily")
        player.daily_day, player.daily_command = int(house.now // DAY), caller.interaction
        house.tx.save_player(player)
    return Daily(given, await balance(house, player), await _daily_due_at(house, player))


async def _daily_due_at(house: House, player: Player) -> float:
    return max((player.daily_day + 1) * DAY, await house.tx.upkeep.forgotten_until(player.user))
