"""Fills a database for the scale benchmark: one server, the worst case for its boards."""

import random
import time
from pathlib import Path

from bot.games import Caller, Games, rounds
from bot.games.house import House
from bot.settings import Settings
from bot.store import Store
from rules import Move

SERVER = 1 << 22
_STEP = 10_000


async def populate(database: Path, players: int) -> None:
    """Users 1 to `players`, each with one finished round and a best streak of their own."""
    async with Store.open(database) as store:
        games = Games(store, Settings(), time.time)
        for first in range(1, players + 1, _STEP):
            await games.chore(_add_players, range(first, min(first + _STEP, players + 1)))


async def _add_players(house: House, users: range) -> None:
    players = [await house.player(Caller(SERVER, user, f"Player {user}", 0)) for user in users]
    for player in players:
        player.best, player.best_event = int(random.expovariate(0.5)), await house.tx.next_number("event")
        saved = await rounds.start(house, [player], 0, random.randbytes(32))
        player.latest_round, round = saved.id, rounds.replay(saved)
        if not round.over:
            round.play(Move.STAND)
        await rounds.record(house, saved, round, [player])
