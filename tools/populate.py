"""Fills a database for the scale benchmark: one server, the worst case for its boards."""

import random
import time
from pathlib import Path

from bot.games import Caller, Clock, Games, rounds
from bot.games.context import Context
from bot.settings import Settings
from bot.store import open_store
from rules import Move

SERVER = 1 << 22
_STEP = 10_000


async def populate(database: Path, players: int) -> None:
    """Users 1 to `players`, each with one finished round and a best streak of their own."""
    async with open_store(database) as store:
        games = Games(store, Settings(), Clock(time.time))
        for first in range(1, players + 1, _STEP):
            await games.run_job(_add_players, range(first, min(first + _STEP, players + 1)))


async def _add_players(ctx: Context, users: range) -> None:
    players = [await ctx.player(Caller(SERVER, user, f"Player {user}", 0, ctx.now)) for user in users]
    for player in players:
        player.best, player.best_event = int(random.expovariate(0.5)), await ctx.tx.next_number("event")
        saved = await rounds.start(ctx, [player], [0], random.randbytes(32))
        player.latest_round, round = saved.id, rounds.replay(saved)
        if not round.over:
            round.play(Move.STAND)
        await rounds.record(ctx, saved, round, [player])
        ctx.tx.save_player(player)
