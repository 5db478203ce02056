"""Forgetting a player, and pruning old rounds."""

from bot.errors import Refusal
from bot.games.house import DAY, Caller, House

# Small, so that clicks pass between the steps of a long prune.
PRUNE_STEP = 200


async def check_forgettable(house: House, caller: Caller) -> None:
    if await house.tx.sits_at_a_table(caller.user):
        raise Refusal("You are seated at a table. Press Leave there, let its round end, and ask again.")


async def forget(house: House, caller: Caller, asked_by: int) -> bool:
    """False if it was done before."""
    await check_forgettable(house, caller)
    if first := await house.confirm(asked_by):
        await house.tx.upkeep.forget(caller.user, until=house.now + DAY)
    return first


async def prune(house: House, keep_days: int) -> bool:
    """One step. True if another is needed."""
    return await house.tx.upkeep.prune(house.now - keep_days * DAY, house.now, PRUNE_STEP)
