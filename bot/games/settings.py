"""/settings."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec import structs

from bot.errors import Reason, Refusal
from bot.games import admins, announcements
from bot.games.context import Caller, Context
from bot.settings import RANGES, Settings
from bot.store.queries.announcements import Announcement
from bot.store.queries.log import Deed


class ServerSetup(NamedTuple):
    """All that /settings shows."""

    settings: Settings
    announcement: Announcement | None
    moderator_role: int | None


async def settings_in_force(ctx: Context, caller: Caller) -> Settings:
    return await ctx.settings(caller.server)


async def change_settings(ctx: Context, caller: Caller, changes: Mapping[str, Any]) -> ServerSetup:
    """Makes all the changes, or none."""
    admins.check_admin(caller)
    receipt = await ctx.receipt(caller.interaction, "settings")
    if changes and not receipt.is_kept:
        await _change(ctx, caller.server, changes)
        receipt.keep()
        admins.record(ctx, caller, Deed.SETTINGS, **changes)
    return ServerSetup(
        await ctx.settings(caller.server),
        await ctx.tx.announcements.get(caller.server),
        (await ctx.tx.servers.get(caller.server)).moderator_role,
    )


async def _change(ctx: Context, server: int, changes: Mapping[str, Any]) -> None:
    for name, (least, most) in RANGES.items():
        if not least <= changes.get(name, least) <= most:
            raise Refusal(Reason.SETTING_OUT_OF_RANGE, setting=name, least=least, most=most)
    values = structs.asdict(await ctx.settings(server)) | dict(changes)
    if values["min_bet"] > values["max_bet"]:
        raise Refusal(Reason.LIMITS_CROSSED, least=values["min_bet"], most=values["max_bet"])
    saved = await ctx.tx.servers.get(server)
    saved.settings |= changes
    if saved.settings.keys() & {"min_bet", "max_bet"}:
        # Both are stored, so that a later change of the owner's defaults cannot cross them.
        saved.settings |= {"min_bet": values["min_bet"], "max_bet": values["max_bet"]}
    if "timezone" in changes:
        saved.earliest_day = await ctx.today(server)
        await announcements.look_again(ctx, server)
    ctx.tx.servers.save(server, saved)
