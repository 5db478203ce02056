"""Measures the real process against a loopback Discord. Exits non-zero if a goal is missed. Linux only.

python -m tools.bench_load [NAME ...]

The names are classic, speed, languages, burst, flood, lag, hints, hog, memory, tables, tournament, scale,
upkeep, backup, weekly and my_data.
"""

import asyncio
import math
import random
import re
import sqlite3
import statistics
import sys
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing
from functools import partial
from itertools import product
from pathlib import Path

from bot.settings import LANGUAGES
from bot.store.queries.boards import Board
from tools.bench_backup import backup
from tools.bench_parts import (
    FLOOR,
    LARGE_GAME,
    Result,
    crowd,
    hammer,
    playing_meanwhile,
    running,
    with_players,
)
from tools.bench_privacy import my_data
from tools.bench_weekly import weekly
from tools.loopback.events import MANAGE_SERVER, Exchange, Member, blank_message
from tools.loopback.process import Bot, until
from tools.loopback.server import DEADLINE_SECONDS
from tools.populate import SERVER, add_tables


async def against_the_floor(betting: bool) -> Result:
    """Five runs, each with new processes. A run is the median of five turns, after one to warm up."""
    members, runs = crowd(200), []
    for _ in range(5):
        async with running() as bot, running(command=FLOOR) as floor:
            turns = [
                (
                    await hammer(bot, members, 10, betting=betting),
                    await hammer(floor, members, 10, betting=False),
                )
                for _ in range(6)
            ]
        runs.append(sorted((ours / least, ours, least) for ours, least in turns[1:])[2])
    ratio, ours, least = sorted(runs)[2]
    return ratio <= (1.9 if betting else 1.7), (
        f"{ratio:.2f} times the floor's time ({min(runs)[0]:.2f} to {max(runs)[0]:.2f} by run); "
        f"{1 / ours:,.0f} answers a second against {1 / least:,.0f}"
    )


async def classic() -> Result:
    return await against_the_floor(betting=False)


async def speed() -> Result:
    return await against_the_floor(betting=True)


async def languages() -> Result:
    english, mixed = crowd(200), crowd(200, LANGUAGES[1:])
    async with running() as bot:
        turns = [await hammer(bot, mixed, 10) / await hammer(bot, english, 10) for _ in range(16)][1:]
    ratio = statistics.median(turns)
    return (
        ratio <= 1.05,
        f"{ratio:.2f} times the time in English ({min(turns):.2f} to {max(turns):.2f} by turn)",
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


async def flood(size: int = 5_000, round_trip: float = 0, least_served: int = 0) -> Result:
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
    passed = not ends["APPLIED UNSEEN"] and ends["applied and shown"] > least_served
    return passed, f"of {size:,} at once, {report}; peak {peak:.0f} MiB"


async def lag() -> Result:
    return await flood(1_000, round_trip=0.8, least_served=700)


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
    async def with_a_config_file(database: Path) -> None:
        """Reading one loads chardet's models."""
        database.with_name("config.toml").write_text("# Café\nkeep_days = 90\n", encoding="utf-8")

    readings = []
    async with running(with_a_config_file) as bot:
        for game in ("casino", "classic"):
            assert (await bot.discord.slash(Member("Ada"), "chart", game=game)).files
        for _ in range(10):
            await hammer(bot, crowd(200, LANGUAGES), 100, everything=True)
            readings.append(bot.memory_mib())
        peak = bot.memory_mib("VmHWM")
    passed = peak < 150 and readings[-1] - readings[len(readings) // 2 - 1] < 3
    return passed, f"MiB after each 20,000: {' '.join(f'{mib:.0f}' for mib in readings)}; peak {peak:.0f}"


async def tables() -> Result:
    async def first_turns_end(bot: Bot) -> None:
        with closing(sqlite3.connect(f"{bot.database.as_uri()}?mode=ro", uri=True)) as db:
            while db.execute("SELECT 1 FROM tables WHERE notes = '[]' LIMIT 1").fetchall():
                await asyncio.sleep(0.5)

    async with running(partial(add_tables, tables=5_000)) as bot:
        started = bot.discord.identifies[0].at
        posts = [blank_message(str((n << 22) + 1)) for n in range(2, 5_002)]
        bot.discord.messages.update({str(int(post["channel_id"]) + 1): post for post in posts})
        times = await playing_meanwhile(bot, asyncio.wait_for(first_turns_end(bot), 200))
        took = time.monotonic() - started
    return took < 100 and max(times) < 1, (
        f"every first turn of 5,000 ran out within {took:.0f} s; "
        f"a solo hand took {1000 * max(times):.0f} ms at worst"
    )


async def hog() -> Result:
    """One member asks for /stats and charts 20 times a second, while another server plays with hints."""

    async def keep_asking(bot: Bot, member: Member, seconds: int) -> None:
        asked = []
        for number in range(20 * seconds):
            asked.append(asyncio.create_task(bot.discord.slash(member, "stats" if number % 5 else "chart")))
            await asyncio.sleep(0.05)
        await asyncio.gather(*asked)

    async def hints_until(bot: Bot, done: Callable[[], bool]) -> list[float]:
        times = []
        while not done():
            member = Member("Ben", 9 << 44)
            hand = await bot.discord.slash(member, "blackjack", bet=10)
            hint = await bot.discord.click(member, hand, "Hint") if "Hint" in hand.screen.buttons else hand
            times += [hand.latency or math.inf, hint.latency or math.inf]
            assert hint is hand or "Best move" in hint.screen.text
            await asyncio.sleep(0.05)
        return times

    async with running() as bot:
        member, readings, times = Member("Hog", permissions=MANAGE_SERVER), [], list[float]()
        for decks, hit_soft_17 in product(range(4, 9), (False, True)):
            await bot.discord.slash(member, "settings", decks=decks, hit_soft_17=hit_soft_17)
            await hammer(bot, [Member("Other"), member], 25)
        for _ in range(6):
            asking = asyncio.create_task(keep_asking(bot, member, 10))
            times += await hints_until(bot, asking.done)
            readings.append(bot.memory_mib())
    return max(times) < 1 and readings[-1] - readings[2] < 3, (
        f"another server's hands and hints took {1000 * max(times):.0f} ms at worst; "
        f"MiB after each 10 s: {' '.join(f'{mib:.0f}' for mib in readings)}"
    )


async def tournament() -> Result:
    """2,000 entrants, 200 at a time, each lot in turn with 200 who play the same clicks in casino hands."""

    async def play(bot: Bot, member: Member, public: Exchange | None, answers: int) -> None:
        if public:
            hand = await bot.discord.click(member, public, "Play")
        else:
            hand = await bot.discord.slash(member, "blackjack", bet=10)
        for _ in range(answers - 1):
            label = next(
                x for x in ("Stand", "No insurance", "Bet 10", "Play again") if x in hand.screen.buttons
            )
            hand = await bot.discord.click(member, hand, label)

    async def timed(bot: Bot, public: Exchange | None, players: int = 200, answers: int = 10) -> float:
        started = time.perf_counter()
        await asyncio.gather(*(play(bot, Member("Player"), public, answers) for _ in range(players)))
        return time.perf_counter() - started

    async def end(bot: Bot) -> None:
        await bot.discord.click(admin, await bot.discord.slash(admin, "manage tournament"), "End now")
        await until(lambda: bot.discord.posts)

    admin = Member("Admin", permissions=MANAGE_SERVER)
    async with running() as bot:
        public = await bot.discord.slash(admin, "manage tournament", prize=1_000)
        turns = [await timed(bot, public) / await timed(bot, None) for _ in range(10)]
        with closing(sqlite3.connect(f"{bot.database.as_uri()}?mode=ro", uri=True)) as db:
            ((open_hands,),) = db.execute("SELECT count(*) FROM entries WHERE playing")
        longest = max(await playing_meanwhile(bot, end(bot)))
    ratio = statistics.median(turns)
    return ratio <= 1.2 and open_hands >= 500 and longest < 1, (
        f"{ratio:.2f} times the time of casino hands ({min(turns):.2f} to {max(turns):.2f} by turn); "
        f"ending it with {open_hands:,} hands open held a click for {1000 * longest:.0f} ms at worst"
    )


async def upkeep() -> Result:
    async def confirm(bot: Bot, member: Member, command: str, label: str, **options: str) -> None:
        click = bot.discord.click_event(member, await bot.discord.slash(member, command, **options), label)
        assert re.search(
            "deleted, in every|are reset", (await bot.discord.send(click, patience=800)).screen.text
        )

    admin, reports, worst = Member("Admin", SERVER, permissions=MANAGE_SERVER), [], 0.0
    async with running(*LARGE_GAME) as bot:
        for name, work in {
            "forgetting 40,000 rounds": confirm(bot, Member("Player", SERVER, 1), "forgetme", "Forget me"),
            "resetting 1,000,000 streaks": confirm(bot, admin, "settings", "Reset streaks", reset="streaks"),
            "resetting 1,000,000 balances": confirm(bot, admin, "settings", "Reset chips", reset="chips"),
        }.items():
            started = time.monotonic()
            longest = max(await playing_meanwhile(bot, work))
            worst = max(worst, longest)
            reports.append(f"{name}: {time.monotonic() - started:.0f} s, worst click {1000 * longest:.0f} ms")
        size = bot.database.stat().st_size / 10**6
    return worst < 1, f"{'; '.join(reports)}; the file has {size:,.0f} MB"


async def scale() -> Result:
    sizes = (100_000, 1_000_000)
    times: dict[tuple[str, int], list[float]] = {}
    async with (
        running(partial(with_players, sizes[0])) as small,
        running(partial(with_players, sizes[1])) as large,
    ):
        for _ in range(300):
            for bot, size in zip((small, large), sizes, strict=True):
                member = Member("Player", SERVER, random.randint(1, size))
                hand = await bot.discord.slash(member, "blackjack")
                label = "Stand" if "Stand" in hand.screen.buttons else "Play again"
                timed = {"click": await bot.discord.click(member, hand, label)}
                timed["/stats"] = await bot.discord.slash(member, "stats")
                for board in Board:
                    timed[f"board {board}"] = await bot.discord.slash(member, "highscores", board=board.value)
                for name, exchange in timed.items():
                    assert exchange.latency and not exchange.screen.private
                    times.setdefault((name, size), []).append(1000 * exchange.latency)
    medians = {name: [statistics.median(times[name, size]) for size in sizes] for name, _ in times}
    report = "; ".join(f"{name} {a:.1f} to {b:.1f} ms ({b / a:.2f}x)" for name, (a, b) in medians.items())
    return all(b / a <= 2 for a, b in medians.values()), report


BENCHMARKS: dict[str, Callable[[], Awaitable[Result]]] = {
    benchmark.__name__: benchmark
    for benchmark in (
        classic,
        speed,
        languages,
        burst,
        flood,
        lag,
        hints,
        hog,
        memory,
        tables,
        tournament,
        scale,
        upkeep,
        backup,
        weekly,
        my_data,
    )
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
