"""A server's settings, and who may change them."""

from collections.abc import Mapping
from typing import Any

from msgspec import structs

from bot.errors import Reason, Refusal
from bot.games.context import Caller, ChatKind, Context
from bot.settings import RANGES, Settings


async def settings_in_force(ctx: Context, caller: Caller) -> Settings:
    return await ctx.settings(caller.server)


def check_admin(caller: Caller) -> None:
    """Refuses a caller without Manage Server. Discord's own check can be turned off by a server."""
    if caller.chat is ChatKind.SERVER_WITHOUT_BOT:
        raise Refusal(Reason.NEEDS_BOT)
    if caller.chat is not ChatKind.SERVER:
        raise Refusal(Reason.NEEDS_SERVER)
    if not caller.manages_server:
        raise Refusal(Reason.NEEDS_MANAGE_SERVER)


async def change_settings(ctx: Context, caller: Caller, changes: Mapping[str, Any]) -> Settings:
    """Makes all the changes, or none."""
    check_admin(caller)
    for name, (least, most) in RANGES.items():
        if not least <= changes.get(name, least) <= most:
            raise Refusal(Reason.SETTING_OUT_OF_RANGE, setting=name, least=least, most=most)
    values = structs.asdict(await ctx.settings(caller.server)) | dict(changes)
    if values["min_bet"] > values["max_bet"]:
        raise Refusal(Reason.LIMITS_CROSSED, least=values["min_bet"], most=values["max_bet"])
    if changes:
        changed = await ctx.tx.settings(caller.server) | dict(changes)
        if changed.keys() & {"min_bet", "max_bet"}:
            # Both are stored, so that a later change of the owner's defaults cannot cross them.
            changed |= {"min_bet": values["min_bet"], "max_bet": values["max_bet"]}
        ctx.tx.save_settings(caller.server, changed)
    return Settings(**values)
