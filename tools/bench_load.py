"""Measures the real process against a loopback Discord. Exits non-zero if a goal is missed. Linux only.

python -m tools.bench_load [speed] [burst] [flood] [lag] [hints] [memory] [scale]
"""

import asyncio
import random
import sqlite3
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, closing
from pathlib import Path

from bot.chat.art import pictures
from tools.loopback.events import Exchange, Member
from tools.loopback.process import BLACKJACK, Bot, until
from tools.loopback.server import DEADLINE_SECONDS, Discord
from tools.populate import SERVER, populate

FLOOR = (sys.executable, "-m", "tools.loopback.floor")
Result = tuple[bool, str]


@asynccontextmanager
async def running(command: Sequence[str] = (*BLACKJACK, "run"), rows: int = 0) -> AsyncIterator[Bot]:
    with tempfile.TemporaryDirectory() as folder:
        async with Discord().serving() as discord:
            bot = Bot(discord, Path(folder), command)
            if rows:
                await populate(bot.database, rows)
            async with bot.running():
                await until(lambda: command == FLOOR or len(discord.emojis) == len(pictures()))
                yield bot


def crowd(size: int) -> list[Member]:
    return [Member(f"Player {number}", (1 + number % 20) << 22) for number in range(size)]


async def hammer(bot: Bot, members: list[Member], answers_each: int, everything: bool = False) -> float:
    """Every member plays without a pause, every other one for chips. Returns the seconds per answer."""
    discord = bot.discord

    async def answered(request: Awaitable[Exchange]) -> Exchange:
        exchange = await request
        del discord.exchanges[exchange.payload["token"]]
        assert exchange.message, "An interaction got no answer in time."
        return exchange

    async def play(member: Member, bet: dict[str, int]) -> None:
        hand = None
        for _ in range(answers_each):
            offered = hand.screen.buttons if hand else {}
            moves = [move for move in ("Hit", "Stand", "Stand", "No insurance") if move in offered]
            if everything and hand and offered and random.random() < 0.1:
                label = "Hint" if "Hint" in offered else "Review"
                command = random.choice(["highscores", "stats", "verify", "daily", None, None, None, None])
                await answered(
                    discord.slash(member, command) if command else discord.click(member, hand, label)
                )
            elif hand and moves:
                hand = await answered(discord.click(member, hand, random.choice(moves)))
            else:
                broke = hand is not None and hand.screen.private
                hand = await answered(discord.slash(member, "blackjack", **{} if broke else bet))

    start = time.perf_counter()
    await asyncio.gather(*(play(member, {"bet": 10} if n % 2 else {}) for n, member in enumerate(members)))
    return (time.perf_counter() - start) / (len(members) * answers_each)


async def speed() -> Result:
    members = crowd(200)
    async with running() as bot, running(FLOOR) as floor:
        turns = [(await hammer(bot, members, 10), await hammer(floor, members, 10)) for _ in range(22)][1:]
    ratios = sorted(ours / least for ours, least in turns)
    ratio, (ours, least) = statistics.median(ratios), map(statistics.median, zip(*turns, strict=True))
    return ratio <= 2, (
        f"{ratio:.2f} times the floor's time ({ratios[0]:.2f} to {ratios[-1]:.2f} over {len(turns)} turns); "
        f"{1 / ours:,.0f} answers a second against {1 / least:,.0f}"
    )


async def all_at_once(bot: Bot, size: int, round_trip: float = 0) -> list[Exchange]:
    """Deals to `size` players, who then all press Stand in the same instant."""
    clicks: list[Exchange] = []
    while len(clicks) < size:
        members = crowd(100)
        hands = await asyncio.gather(*(bot.discord.slash(member, "blackjack") for member in members))
        dealt = zip(members, hands, strict=True)
        clicks += [
            bot.discord.click_event(m, hand, "Stand") for m, hand in dealt if "Stand" in hand.screen.buttons
        ]
    bot.discord.round_trip = round_trip
    return await asyncio.gather(*map(bot.discord.send, clicks[:size]))


async def burst() -> Result:
    async with running() as bot:
        clicks = await all_at_once(bot, 1_000)
    served = [
        click.latency or 0 for click in clicks if click.message and "Play again" in click.screen.buttons
    ]
    passed = len(served) == len(clicks) and max(served) < DEADLINE_SECONDS
    deferred = sum(click.deferred for click in clicks)
    return passed, f"{len(served):,} of 1,000 served, {deferred} deferred, the last after {max(served):.2f} s"


async def flood(size: int = 5_000, round_trip: float = 0) -> Result:
    async with running() as bot:
        clicks = await all_at_once(bot, size, round_trip)
        await asyncio.sleep(10)  # Late work must get its chance to do harm.
        peak = bot.memory_mib("VmHWM")
        with closing(sqlite3.connect(f"{bot.database.as_uri()}?mode=ro", uri=True)) as db:
            applied = {number for (number,) in db.execute("SELECT id FROM rounds WHERE result IS NOT NULL")}
    ends: Counter[str] = Counter()
    for click in clicks:
        done = int(click.payload["data"]["custom_id"].split(":")[2]) in applied
        shown = bool(click.message) and not click.screen.private
        if done or shown:
            ends["applied and shown" if done == shown else "APPLIED UNSEEN"] += 1
        else:
            ends["asked to try again" if click.message else "unanswered and not applied"] += 1
    report = ", ".join(f"{count:,} {end}" for end, count in ends.most_common())
    return not ends["APPLIED UNSEEN"], f"of {size:,} at once, {report}; peak {peak:.0f} MiB"


async def lag() -> Result:
    return await flood(1_000, round_trip=0.8)


async def hints() -> Result:
    """One player's clicks, alone and then while others ask for odds that are not yet cached."""

    async def clicks(bot: Bot, more: Callable[[int], bool]) -> list[float]:
        member, times = Member("Ada"), list[float]()
        while more(len(times)):
            times.append(1000 * await hammer(bot, [member], 1))
        return times

    async with running() as bot:
        members = crowd(200)
        hands = await asyncio.gather(*(bot.discord.slash(member, "blackjack", bet=10) for member in members))
        alone = await clicks(bot, lambda done: done < 200)
        asked = asyncio.gather(
            *(
                bot.discord.click(m, h, "Hint")
                for m, h in zip(members, hands, strict=True)
                if "Hint" in h.screen.buttons
            )
        )
        beside = await clicks(bot, lambda _: not asked.done())
    medians = f"{statistics.median(alone):.1f} ms alone, {statistics.median(beside):.1f} ms beside cold hints"
    return max(beside) < 1000, f"a command takes {medians}, and at worst {max(beside):.0f} ms"


async def memory() -> Result:
    readings = []
    async with running() as bot:
        for _ in range(10):
            await hammer(bot, crowd(200), 100, everything=True)
            readings.append(bot.memory_mib())
        peak = bot.memory_mib("VmHWM")
    passed = peak < 120 and readings[-1] - readings[len(readings) // 2 - 1] < 3
    return passed, f"MiB after each 20,000: {' '.join(f'{mib:.0f}' for mib in readings)}; peak {peak:.0f}"


async def scale() -> Result:
    sizes = (100_000, 1_000_000)
    times: dict[tuple[str, int], list[float]] = {}
    async with running(rows=sizes[0]) as small, running(rows=sizes[1]) as large:
        for _ in range(300):
            for bot, size in zip((small, large), sizes, strict=True):
                member = Member("Player", SERVER, random.randint(1, size))
                hand = await bot.discord.slash(member, "blackjack")
                label = "Stand" if "Stand" in hand.screen.buttons else "Play again"
                timed = {"click": await bot.discord.click(member, hand, label)}
                timed |= {
                    f"/{name}": await bot.discord.slash(member, name) for name in ("highscores", "stats")
                }
                for name, exchange in timed.items():
                    assert exchange.latency and not exchange.screen.private
                    times.setdefault((name, size), []).append(1000 * exchange.latency)
    medians = {name: [statistics.median(times[name, size]) for size in sizes] for name, _ in times}
    report = "; ".join(f"{name} {a:.1f} to {b:.1f} ms ({b / a:.2f}x)" for name, (a, b) in medians.items())
    return all(b / a <= 2 for a, b in medians.values()), report


BENCHMARKS: dict[str, Callable[[], Awaitable[Result]]] = {
    benchmark.__name__: benchmark for benchmark in (speed, burst, flood, lag, hints, memory, scale)
}


async def main(names: Sequence[str]) -> bool:
    verdicts = []
    for name in names or BENCHMARKS:
        passed, report = await BENCHMARKS[name]()
        print(f"{'ok  ' if passed else 'MISS'} {name}: {report}", flush=True)
        verdicts.append(passed)
    return all(verdicts)


if __name__ == "__main__":
    if set(sys.argv[1:]) - BENCHMARKS.keys():
        sys.exit(__doc__)
    sys.exit(not asyncio.run(main(sys.argv[1:])))
