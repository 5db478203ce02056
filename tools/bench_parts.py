"""What the benchmarks share: a running bot, filled databases, and players who never pause."""

import asyncio
import random
import shutil
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from bot.chat.art.cards import pictures
from tools.loopback.events import Exchange, Member
from tools.loopback.process import BLACKJACK, Bot, until
from tools.loopback.server import Discord
from tools.populate import add_history, populate

FLOOR = (sys.executable, "-m", "tools.loopback.floor")
LOOKUPS = ("highscores", "stats", "verify", "daily", "balance", "puzzle", "practice")
Result = tuple[bool, str]


Preparation = Callable[[Path], Awaitable[None]]
_SCRATCH = tempfile.TemporaryDirectory()


@asynccontextmanager
async def running(
    *preparations: Preparation, command: Sequence[str] = (*BLACKJACK, "run")
) -> AsyncIterator[Bot]:
    with tempfile.TemporaryDirectory() as folder:
        async with Discord().serving() as discord:
            bot = Bot(discord, Path(folder), command)
            bot.environment["BLACKJACK_BACKUP_DAYS"] = "0"  # Or a filled database would be copied meanwhile.
            for prepare in preparations:
                await prepare(bot.database)
            async with bot.running():
                await until(
                    lambda: command == FLOOR or (discord.syncs and len(discord.emojis) == len(pictures()))
                )
                yield bot


async def with_players(players: int, database: Path) -> None:
    """Filling a large database takes minutes, so one run does it once for each size."""
    filled = Path(_SCRATCH.name, f"{players}.db")
    if not filled.exists():
        await populate(filled, players)
    shutil.copy(filled, database)


LARGE_GAME = partial(with_players, 1_000_000), partial(add_history, user=1, hands=40_000)


def crowd(size: int, locales: Sequence[str] = ("en-US",)) -> list[Member]:
    return [Member(f"Player {n}", (1 + n % 20) << 22, locale=locales[n % len(locales)]) for n in range(size)]


def labels(exchange: Exchange | None) -> dict[str, str]:
    """The buttons' labels, by what they do. That serves any language."""
    buttons = exchange.screen.buttons if exchange else {}
    return {id.removeprefix("bj1:").partition(":")[0]: label for label, id in buttons.items()}


async def hammer(
    bot: Bot, members: list[Member], answers_each: int, everything: bool = False, betting: bool = True
) -> float:
    """All play without a pause, every other one for chips if `betting`. Returns the seconds per answer."""
    discord = bot.discord

    async def answered(request: Awaitable[Exchange]) -> Exchange:
        exchange = await request
        del discord.exchanges[exchange.payload["token"]]
        assert exchange.message, "An interaction got no answer in time."
        return exchange

    async def play(member: Member, bet: dict[str, int]) -> None:
        hand = None
        for _ in range(answers_each):
            offered = labels(hand)
            moves = [offered[move] for move in ("hit", "stand", "stand", "no_insurance") if move in offered]
            if everything and hand and offered and random.random() < 0.1:
                label = offered.get("hint") or offered["review"]
                command = random.choice([*LOOKUPS, *[None] * len(LOOKUPS)])
                await answered(
                    discord.slash(member, command) if command else discord.click(member, hand, label)
                )
            elif hand and moves:
                hand = await answered(discord.click(member, hand, random.choice(moves)))
            else:
                broke = hand is not None and hand.screen.private
                hand = await answered(discord.slash(member, "blackjack", **{} if broke else bet))

    start = time.perf_counter()
    await asyncio.gather(
        *(play(member, {"bet": 10} if betting and n % 2 else {}) for n, member in enumerate(members))
    )
    return (time.perf_counter() - start) / (len(members) * answers_each)


async def playing_meanwhile(bot: Bot, work: Awaitable[object]) -> list[float]:
    """The seconds that each of one player's clicks took, until the work was done."""
    task, member, times = asyncio.ensure_future(work), Member("Ada", 7 << 44), []
    while not task.done():
        times.append(await hammer(bot, [member], 1))
        await asyncio.sleep(0.05)
    await task
    return times
