"""Checks a round's button against the database, and passes it on: one path for every kind of round."""

from msgspec import Struct

from bot.errors import Reason, Refusal
from bot.games import rounds, screens, solo, table_rounds, tournament_hands
from bot.games.context import Caller, Context
from bot.games.solo import SoloScene
from bot.games.table_scene import TableScene
from bot.games.tournament_hands import EntryScene
from bot.games.tournament_scene import TournamentScene
from bot.store.queries.rounds import SavedRound
from rules import Move, Position

Scene = SoloScene | TableScene | EntryScene | TournamentScene


class HintScene(Struct, frozen=True):
    """The position to give odds for, and the language of its buttons."""

    position: Position
    locale: str


async def move(ctx: Context, caller: Caller, number: int, revision: int, move: Move) -> Scene:
    """Makes a move in the round with this number, if it is still at this revision.

    An older button changes nothing. That covers double taps, repeated events, lost replies and restarts.
    """
    saved = await ctx.round_or_refusal(caller, number)
    if not await _is_current(ctx, caller, saved, revision):
        return await _redraw(ctx, caller, saved, revision, move)
    if saved.table_id:
        return await table_rounds.move(ctx, caller, saved, move)
    if saved.tournament:
        return await tournament_hands.move(ctx, caller, saved, move)
    return await solo.move(ctx, caller, saved, move)


async def hint(ctx: Context, caller: Caller, number: int, revision: int) -> HintScene | Scene:
    """What a hint needs, or the latest scene if the button is out of date."""
    saved = await ctx.round_or_refusal(caller, number)
    if not await _is_current(ctx, caller, saved, revision):
        return await _redraw(ctx, caller, saved, revision, None)
    if not saved.hints:
        raise Refusal(Reason.HINTS_OFF)
    spare = await rounds.spare_chips(ctx, saved, await ctx.player(caller))
    return HintScene(rounds.replay(saved).position(spare), await screens.locale_of_round(ctx, caller, saved))


async def _is_current(ctx: Context, caller: Caller, saved: SavedRound, revision: int) -> bool:
    if saved.table_id:
        return await table_rounds.is_current(ctx, caller, saved, revision)
    if saved.tournament:
        return await tournament_hands.is_current(ctx, caller, saved, revision)
    return solo.is_current(caller, saved, revision)


async def _redraw(ctx: Context, caller: Caller, saved: SavedRound, revision: int, move: Move | None) -> Scene:
    if saved.table_id:
        return await table_rounds.look(ctx, saved.table_id, saved.server, caller.locale, saved.id)
    if saved.tournament:
        return await tournament_hands.redraw(ctx, caller, saved, revision, move)
    return await solo.redraw(ctx, caller, saved, revision, move)
