"""Fills a database for the benchmarks. All its players are in one server, the worst case for its boards."""

import random
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.games import Caller, Clock, Games, chips, rounds, table_rounds
from bot.games.context import Context
from bot.settings import Settings
from bot.store import open_store
from bot.store.queries.boards import Board
from bot.store.queries.players import SavedPlayer
from bot.store.queries.tables import Table, TableSeat
from rules import Move

SERVER = 1 << 22
_STEP = 5_000


async def populate(database: Path, players: int) -> None:
    """Users 1 to `players`, each with one finished round and a score on every board."""
    async with _games(database) as games:
        for first in range(1, players + 1, _STEP):
            await games.run_without_caller(_add_players, range(first, min(first + _STEP, players + 1)))


async def add_history(database: Path, user: int, hands: int) -> None:
    """Gives one of those users this many finished casino rounds."""
    async with _games(database) as games:
        await games.run_without_caller(_add_history, user, hands)


async def add_tables(database: Path, tables: int) -> None:
    """Tables in mid-round, each with two idle players, in a server of its own."""
    async with _games(database) as games:
        await games.run_without_caller(_add_tables, tables)


@asynccontextmanager
async def _games(database: Path) -> AsyncIterator[Games]:
    async with open_store(database) as store:
        yield Games(store, Settings(), Clock(time.time))


async def _add_players(ctx: Context, users: range) -> None:
    for user in users:
        player = SavedPlayer(
            user, SERVER, f"Player {user}", random.randbytes(32), chips=0, on_chips_board=True
        )
        player.best, player.best_event = int(random.expovariate(0.5)), await ctx.tx.next_number("event")
        week = await ctx.this_week(SERVER)
        player.set_streak_in(week, player.best)
        ctx.tx.boards.save_week_score(player, Board.WEEK, week, player.best, player.best_event)
        ctx.tx.boards.save_week_score(
            player, Board.PUZZLE, week, random.randint(0, 35), random.randrange(10**6)
        )
        await chips.pay(ctx, player, random.randint(1, 5_000), "start")
        await _play(ctx, player, 0)


async def _add_history(ctx: Context, user: int, hands: int) -> None:
    player = await ctx.seated(SERVER, user)
    await chips.pay(ctx, player, 10 * hands, "prize")
    for _ in range(hands):
        await _play(ctx, player, 10)


async def _play(ctx: Context, player: SavedPlayer, bet: int) -> None:
    saved = await rounds.start(ctx, [player], [bet], random.randbytes(32))
    player.latest_round, round = saved.id, rounds.replay(saved)
    while not round.over:
        round.play(Move.NO_INSURANCE if round.insuring else Move.STAND)
    await rounds.record(ctx, saved, round, [player])
    ctx.tx.players.save(player)


async def _add_tables(ctx: Context, tables: int) -> None:
    for number in range(2, tables + 2):
        server = number << 22
        table = Table(await ctx.tx.next_number("table"), server, server + 1, "en-US", message=server + 2)
        for user in (1, 2):
            ctx.tx.players.save(await ctx.player(Caller(server, user, f"Player {user}", 0, ctx.now)))
            table.seats.append(TableSeat(user, 0))
        while not await table_rounds.open_round(ctx, table):
            await table_rounds.deal(ctx, table)
