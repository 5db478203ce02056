"""Checks a button against the database, and passes it on: one path, solo or at a table."""

from collections.abc import Awaitable, Callable

from bot.errors import Reason, Refusal
from bot.games import rounds, solo, tables
from bot.games.context import Caller, Context
from bot.games.solo import SoloScene
from bot.games.table_scene import TableScene, round_scene, table_scene
from bot.store import SavedRound, Table
from rules import Move, Position

Scene = SoloScene | TableScene
LobbyAction = Callable[[Context, Caller, Table], Awaitable[TableScene]]


async def move(ctx: Context, caller: Caller, number: int, revision: int, move: Move) -> Scene:
    """Makes a move in the round with this number, if it is still at this revision."""
    saved = await _current(ctx, caller, number, revision, move)
    if not isinstance(saved, SavedRound):
        return saved
    if saved.table_id:
        return await tables.move(ctx, caller, saved, move)
    return await solo.move(ctx, caller, saved, move)


async def hint(ctx: Context, caller: Caller, number: int, revision: int) -> Position | Scene:
    """The position to give odds for, or the latest scene if the button is out of date."""
    saved = await _current(ctx, caller, number, revision)
    if not isinstance(saved, SavedRound):
        return saved
    if not saved.hints:
        raise Refusal(Reason.HINTS_OFF)
    return rounds.replay(saved).position(rounds.spare_chips(saved, await ctx.player(caller)))


async def lobby(ctx: Context, caller: Caller, action: LobbyAction, number: int, follows: int) -> TableScene:
    """Deal names the round that it `follows`, so it deals once. Join and Leave work from any message."""
    table = await ctx.tx.tables.get(number)
    if table is None:
        last = await ctx.clicked_round(caller, follows)
        return await round_scene(ctx, last if last and last.table_id == number else None)
    if table.server != caller.server:
        raise Refusal(Reason.OTHER_SERVER)
    if action is tables.deal and follows != (table.round or 0):
        return await table_scene(ctx, table)
    return await action(ctx, caller, table)


async def _current(
    ctx: Context, caller: Caller, number: int, revision: int, move: Move | None = None
) -> SavedRound | Scene:
    """The round, if the click is the caller's to make now. Otherwise, what to show them instead.

    An older button changes nothing. That covers double taps, repeated events, lost replies and restarts.
    """
    saved = await ctx.clicked_round(caller, number)
    if saved is None:
        raise Refusal(Reason.HAND_DELETED)
    if saved.table_id:
        return saved if tables.is_current(caller, saved, revision) else await tables.redraw(ctx, saved)
    if solo.is_current(caller, saved, revision):
        return saved
    return await solo.redraw(ctx, caller, saved, revision, move)
