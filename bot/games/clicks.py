"""The one path for a click on a round's button, solo or at a table."""

from bot.errors import Refusal
from bot.games import rounds, solo, tables
from bot.games.house import Caller, House
from bot.games.solo import SoloScene
from bot.games.tables import TableScene
from bot.store import SavedRound
from rules import Move, Position

Scene = SoloScene | TableScene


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
