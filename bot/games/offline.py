"""Changing the game from the command line, where Discord cannot tell us the time."""

from bot.games import Clock, Games
from bot.games.clock import DAY
from bot.settings import Settings
from bot.store import Store


async def offline_games(store: Store, defaults: Settings) -> Games:
    """Games whose clock stands still at the last moment of play.

    The host's own clock may be fast, and would then end tournaments and weeks early.
    """
    last_played = await store.transact(lambda tx: tx.upkeep.last_known_time(receipt_seconds=DAY))
    return Games(store, defaults, Clock(lambda: last_played))
