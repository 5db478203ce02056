"""Finds the language of a game's message, so that a reply can quote its buttons in that language."""

from enum import Enum, auto

from bot.games.context import Caller, Context
from bot.store.queries.rounds import SavedRound


class Screen(Enum):
    """A kind of message on which a round is played."""

    SOLO_HAND = auto()
    TABLE = auto()
    TOURNAMENT_ENTRY = auto()


async def locale_of(ctx: Context, caller: Caller, screen: Screen) -> str:
    """The language in which the caller sees this kind of message in their channel."""
    if screen is Screen.TOURNAMENT_ENTRY:
        return caller.locale  # An entry is private.
    table = await ctx.tx.tables.in_channel(caller.channel) if screen is Screen.TABLE else None
    return await ctx.public_locale(caller.server, table.locale if table else caller.locale)


async def locale_of_round(ctx: Context, caller: Caller, saved: SavedRound) -> str:
    """The language in which the caller sees this round."""
    if saved.table_id:
        return await locale_of(ctx, caller, Screen.TABLE)
    return await locale_of(ctx, caller, Screen.TOURNAMENT_ENTRY if saved.tournament else Screen.SOLO_HAND)
