"""/settings."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from msgspec import structs

from bot.errors import Reason, Refusal
from bot.games import admins, posts, table_rounds, tournaments
from bot.games.context import Caller, Context
from bot.settings import LIMITS, RANGES, Settings
from bot.store.queries.announcements import Announcement
from bot.store.queries.log import Deed
from bot.store.queries.tournaments import Tournament

CASINO_RULES = {"decks", "hit_soft_17", "surrender"}  # A tournament keeps these as they were at its start.
FIXED_AT_THE_DEAL = {*CASINO_RULES, "naturals", "hints", "turn_seconds"}  # All others apply at once.
_SHOWN_AT_TABLES = {"chips", *LIMITS, "language"}


class ServerSetup(NamedTuple):
    """All that /settings shows."""

    settings: Settings
    changed: Collection[str]  # The settings to which this command gave a new value.
    announcement: Announcement | None
    moderator_role: int | None
    tournament_is_open: bool
    now: float
    next_day_at: float


async def settings_in_force(ctx: Context, caller: Caller) -> Settings:
    return await ctx.settings(caller.server)


async def change_settings(ctx: Context, caller: Caller, given: Mapping[str, Any]) -> ServerSetup:
    """Gives all these settings their values, or refuses and changes none."""
    admins.check_admin(caller)
    server, receipt = caller.server, await ctx.receipt(caller.interaction, "settings")
    if given and not receipt.is_kept:
        if changes := await _store(ctx, server, given):
            await _apply_at_once(ctx, server, changes.keys())
            admins.record(ctx, caller, Deed.SETTINGS, **changes)
        receipt.keep()
    logged = await ctx.tx.log.get(caller.interaction, Deed.SETTINGS)  # So that a repeat says the same.
    calendar = await ctx.calendar(server)
    return ServerSetup(
        settings=await ctx.settings(server),
        changed=list(logged.details) if logged else [],
        announcement=await ctx.tx.announcements.get(server),
        moderator_role=(await ctx.tx.servers.get(server)).moderator_role,
        tournament_is_open=await _open_tournament(ctx, server) is not None,
        now=ctx.now,
        next_day_at=calendar.day_end(ctx.now),
    )


async def _store(ctx: Context, server: int, given: Mapping[str, Any]) -> dict[str, Any]:
    """Stores all the given values, so a change of the host's defaults leaves them. Returns the new ones."""
    for name, (least, most) in RANGES.items():
        if not least <= given.get(name, least) <= most:
            raise Refusal(Reason.SETTING_OUT_OF_RANGE, setting=name, least=least, most=most)
    before = structs.asdict(await ctx.settings(server))
    after = before | dict(given)
    if after["min_bet"] > after["max_bet"]:
        raise Refusal(Reason.LIMITS_CROSSED, least=after["min_bet"], most=after["max_bet"])
    saved = await ctx.tx.servers.get(server)
    saved.settings |= given
    if given.keys() & LIMITS:
        # Both are stored, so that a later change of the host's defaults cannot cross them.
        saved.settings |= {limit: after[limit] for limit in LIMITS}
    if after["timezone"] != before["timezone"]:
        saved.earliest_day = await ctx.today(server)
    ctx.tx.servers.save(server, saved)
    return {name: value for name, value in given.items() if value != before[name]}


async def _apply_at_once(ctx: Context, server: int, changed: Collection[str]) -> None:
    """Reschedules the posts, and redraws the open tables and tournament, if these settings affect them."""
    if "timezone" in changed:
        await posts.look_again(ctx, server)
    if _SHOWN_AT_TABLES.intersection(changed):
        for table in await ctx.tx.tables.in_server(server):
            table_rounds.save(ctx, table)
    if "language" in changed and (tournament := await _open_tournament(ctx, server)):
        tournaments.save(ctx, tournament)


async def _open_tournament(ctx: Context, server: int) -> Tournament | None:
    latest = await ctx.tx.tournaments.latest(server)
    return latest if latest and latest.is_open(ctx.now) else None
