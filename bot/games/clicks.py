"""Checks a button against the database, and passes it on: one path, solo or at a table."""

from collections.abc import Awaitable, Callable

from bot.errors import Refusal
from bot.games import rounds, solo, tables
from bot.games.house import Caller, ForeignButton, House
from bot.games.solo import SoloScene
from bot.games.table_scene import TableScene, round_scene, table_scene
from bot.store import SavedRound, Table
from rules import Move, Position

Scene = SoloScene | TableScene
LobbyAction = Callable[[House, Caller, Table], Awaitable[TableScene]]


async def move(house: House, caller: Caller, number: int, revision: int, move: Move) -> Scene:
    saved = await _current(house, caller, number, revision)
    if not isinstance(saved, SavedRound):
        return saved
    return await (tables.move if saved.table_id else solo.move)(house, caller, saved, move)


async def hint(house: House, caller: Caller, number: int, revision: int) -> Position | Scene:
    saved = await _current(house, caller, number, revision)
    if not isinstance(saved, SavedRound):
        return saved
    if not saved.hints:
        raise Refusal("Hints are turned off here.")
    return rounds.replay(saved).position(rounds.spare_chips(saved, await house.player(caller)))


async def lobby(house: House, caller: Caller, action: LobbyAction, number: int, follows: int) -> TableScene:
    """Deal names the round that it `follows`, so it deals once. Join and Leave work from any message."""
    table = await house.tx.table(number)
    if table is None:
        last = await house.clicked_round(caller, follows)
        return await round_scene(house, last if last and last.table_id == number else None)
    if table.server != caller.server:
        raise ForeignButton
    if action is tables.deal and follows != (table.round or 0):
        return await table_scene(house, table)
    return await action(house, caller, table)


async def _current(house: House, caller: Caller, number: int, revision: int) -> SavedRound | Scene:
    """The round, if the click is the caller's to make now. Otherwise, what to show them instead.

    An older button changes nothing. That covers double taps, repeated events, lost replies and restarts.
    """
    saved = await house.clicked_round(caller, number)
    if saved is None:
        return await solo.blackjack(house, caller)
    if saved.table_id:
        return saved if tables.is_current(caller, saved, revision) else await tables.redraw(house, saved)
    return saved if solo.is_current(caller, saved, revision) else await solo.redraw(house, caller)
