"""A server's settings, and its resets."""

from collections.abc import Mapping

import msgspec

from bot.errors import Refusal
from bot.games import rounds, tables
from bot.games.house import Caller, House
from bot.games.table_scene import TableScene
from bot.settings import Settings, explain
from bot.store import DIRECT_MESSAGES, Board


async def settings_in_force(house: House, caller: Caller) -> Settings:
    return await house.settings(caller.server)


def check_admin(caller: Caller) -> None:
    # A server can open a command to anyone, so Discord's own check is not enough.
    if caller.server == DIRECT_MESSAGES:
        raise Refusal("Settings belong to a server.")
    if not caller.manages_server:
        raise Refusal("That needs the Manage Server permission.")


async def change_settings(house: House, caller: Caller, changes: Mapping[str, object]) -> Settings:
    check_admin(caller)
    present = msgspec.structs.asdict(await house.settings(caller.server))
    try:
        settings = msgspec.convert({**present, **changes}, Settings)
    except msgspec.ValidationError as error:
        raise Refusal(f"Nothing was changed: `{explain(error)}`.") from None
    if changes:
        changed = {**await house.tx.settings(caller.server), **changes}
        if changed.keys() & {"min_bet", "max_bet"}:
            # Both are kept, so that a later change of the defaults cannot cross them.
            changed |= {"min_bet": settings.min_bet, "max_bet": settings.max_bet}
        await house.tx.save_settings(caller.server, changed)
    return settings


async def reset(
    house: House, caller: Caller, board: Board, user: int | None, asked_by: int
) -> list[TableScene] | None:
    """Resets one user, or everyone. Returns the tables that it changed, or None if it was done before."""
    check_admin(caller)
    if not await house.confirm(asked_by):
        return None
    if board is Board.STREAKS:
        await house.tx.boards.reset_streaks(caller.server, user)
        return []
    changed = []
    for saved in await house.tx.open_bets(caller.server):
        if user is None or user in saved.users:
            round, players = rounds.replay(saved), await rounds.players_of(house, saved)
            round.cancel()
            if saved.table_id:
                changed.append(await tables.cancel(house, saved, round, players))
            else:
                await rounds.record(house, saved, round, players)
    starting, event = (
        (await house.settings(caller.server)).starting_chips,
        await house.tx.next_number("event"),
    )
    await house.tx.boards.reset_chips(caller.server, user, starting, event, house.now)
    return changed
