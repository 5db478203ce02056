"""A server's settings, and its resets."""

from collections.abc import Mapping
from typing import Any

from msgspec import structs

from bot.errors import Reason, Refusal
from bot.games import confirmations, rounds, tables
from bot.games.clock import week_of
from bot.games.confirmations import Asked, Confirmation
from bot.games.context import Caller, Context
from bot.games.table_scene import TableScene, table_scene
from bot.settings import RANGES, Settings
from bot.store import DIRECT_MESSAGES, Board

_HIGHEST_ID = 2**63 - 1


async def settings_in_force(ctx: Context, caller: Caller) -> Settings:
    return await ctx.settings(caller.server)


def check_admin(caller: Caller) -> None:
    """A server can open a command to anyone, so Discord's own check is not enough."""
    if caller.server == DIRECT_MESSAGES:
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
        await ctx.tx.save_settings(caller.server, changed)
    return Settings(**values)


async def reset(ctx: Context, caller: Caller, board: Board, user: int | None, asked: Asked) -> Confirmation:
    """Resets one user, or everyone."""
    check_admin(caller)
    if (state := await confirmations.state(ctx, caller, asked)) is not Confirmation.WAITING:
        return state
    first, last = user or 0, user or _HIGHEST_ID
    if board is Board.STREAKS:
        await ctx.tx.boards.reset_streaks(caller.server, first, last, week_of(ctx.now))
    else:
        await _reset_chips(ctx, caller.server, first, last)
    return confirmations.mark_done(ctx, caller, asked)


async def cancelled_tables(ctx: Context, caller: Caller) -> list[TableScene]:
    """The server's tables whose latest round was cancelled."""
    scenes = [await table_scene(ctx, table) for table in await ctx.tx.tables.in_server(caller.server)]
    return [scene for scene in scenes if scene.round and scene.round.view.cancelled]


async def _reset_chips(ctx: Context, server: int, first: int, last: int) -> None:
    for saved in await ctx.tx.open_bets(server):
        if any(user and first <= user <= last for user in saved.users):
            round, players = rounds.replay(saved), await rounds.players_of(ctx, saved)
            round.cancel()
            if saved.table_id:
                await tables.cancel(ctx, saved, round, players)
            else:
                await rounds.record(ctx, saved, round, players)
                ctx.tx.save_player(players[0])
    starting = (await ctx.settings(server)).starting_chips
    await ctx.tx.boards.reset_chips(server, first, last, starting, await ctx.tx.next_number("event"), ctx.now)
