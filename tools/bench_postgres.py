"""Measures the bot on a PostgreSQL server that it starts on loopback. Exits non-zero on a miss. Linux only.

python -m tools.bench_postgres [distance] [speed] [processes] [move]

With no name it runs all but `move`, which takes up to 15 minutes, and 5 GB of disk.
"""

import asyncio
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from tools.bench_parts import FLOOR, Result, crowd, hammer, labels
from tools.compare_databases import differences
from tools.loopback.events import MANAGE_SERVER, Exchange, Member
from tools.loopback.postgres import Postgres, query
from tools.loopback.process import BLACKJACK, Bot
from tools.loopback.server import Discord
from tools.loopback.wire import Wire
from tools.populate import populate

TURNS, PLAYERS, ANSWERS_EACH = 9, 200, 10
ROUNDS = 1_000_000
MOST_MIB = 120
ROUND_TRIP, MOST_TRIPS = 0.05, 4


@asynccontextmanager
async def running(
    url: str, processes: int = 1, command: Sequence[str] = (*BLACKJACK, "run")
) -> AsyncIterator[Bot]:
    """Yields the first of the processes. Each holds one shard."""
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        discord = await stack.enter_async_context(Discord(shards=processes).serving())
        bots = [Bot(discord, folder, command, shards=[n] if processes > 1 else []) for n in range(processes)]
        for bot in bots:
            bot.environment["BLACKJACK_DATABASE"] = url
            await stack.enter_async_context(bot.running())
        yield bots[0]


async def in_turns(first: Bot, second: Bot) -> tuple[list[float], float, float]:
    """Each turn's ratio of the first's time to the second's, in order, and each one's answers a second."""
    members = crowd(PLAYERS)
    random.Random(0).shuffle(members)  # Or all who play for chips would be on one shard.
    turns = [[await hammer(bot, members, ANSWERS_EACH) for bot in (first, second)] for _ in range(TURNS + 1)]
    del turns[0]  # It warms up.
    firsts, seconds = zip(*turns, strict=True)
    return sorted(a / b for a, b in turns), 1 / statistics.median(firsts), 1 / statistics.median(seconds)


def spread(ratios: list[float]) -> str:
    return f"({ratios[0]:.2f} to {ratios[-1]:.2f} over {len(ratios)} turns)"


async def distance(server: Postgres) -> Result:
    """Newcomers play alone and then together, with the database 50 ms away: directly, and pooled."""
    reports, most = [], 0
    with server.pooled(server.new_database()) as pooled:
        for way, url in {"directly": server.new_database(), "through PgBouncer": pooled}.items():
            async with Wire(url).laid() as wire, running(wire.url) as bot:
                await asyncio.sleep(10)  # The work of a start, which makes trips of its own, is over by then.
                wire.round_trip, trips, seconds = ROUND_TRIP, [], []
                for number, member in enumerate(crowd(20)):
                    hand, bet = None, {"bet": 10} if number % 2 else {}
                    for move in ("hit", "stand", "stand") * 2:
                        label, before, started = labels(hand).get(move), wire.trips, time.perf_counter()
                        if hand and label:
                            hand = await bot.discord.click(member, hand, label)
                        else:
                            hand = await bot.discord.slash(member, "blackjack", **bet)
                        trips.append(wire.trips - before)
                        seconds.append(time.perf_counter() - started)
                together = 1 / await hammer(bot, crowd(50), ANSWERS_EACH)
                in_tournament = await tournament_trips(bot, wire)
            most = max(most, *trips, in_tournament)
            reports.append(
                f"{way}, {statistics.mean(trips):.1f} trips a click and at most {max(trips)}, "
                f"median {statistics.median(seconds) * 1000:.0f} ms, "
                f"{together:.0f} answers a second to 50 players, "
                f"{in_tournament} trips for 50 moves at once in a tournament"
            )
    return most <= MOST_TRIPS, "; ".join(reports)


async def tournament_trips(bot: Bot, wire: Wire) -> int:
    """The trips that one batch takes, in which 50 entrants each make a move."""
    discord = bot.discord
    public = await discord.slash(Member("Admin", permissions=MANAGE_SERVER), "manage tournament", hands=50)

    async def dealt_in(member: Member) -> Exchange:
        hand = await discord.click(member, public, "Play")
        while "Stand" not in hand.screen.buttons:
            label = "No insurance" if "No insurance" in hand.screen.buttons else "Bet 10"
            hand = await discord.click(member, hand, label)
        return hand

    entrants = [Member(f"Entrant {number}") for number in range(50)]
    hands = await asyncio.gather(*map(dealt_in, entrants))
    await asyncio.sleep(12)  # The public message has caught up by then.
    # The moves arrive while /balance is at the database, so that they all wait for the same batch.
    onlooker, before = Member("Onlooker"), wire.trips
    await discord.slash(onlooker, "balance")
    for_balance, before = wire.trips - before, wire.trips
    ahead = asyncio.create_task(discord.slash(onlooker, "balance"))
    await asyncio.sleep(ROUND_TRIP / 2)
    moves = [discord.click(member, hand, "Stand") for member, hand in zip(entrants, hands, strict=True)]
    await asyncio.gather(ahead, *moves)
    return wire.trips - before - for_balance


async def speed(server: Postgres) -> Result:
    async with running(server.new_database()) as bot, running("", command=FLOOR) as floor:
        ratios, ours, least = await in_turns(bot, floor)
    return True, (
        f"{statistics.median(ratios):.2f} times the floor's time {spread(ratios)}; "
        f"{ours:,.0f} answers a second against {least:,.0f}"
    )


async def processes(server: Postgres) -> Result:
    async with running(server.new_database()) as one, running(server.new_database(), processes=2) as two:
        ratios, alone, together = await in_turns(one, two)
    return True, (
        f"{alone:,.0f} actions a second with one and {together:,.0f} with two, on {os.cpu_count()} cores: "
        f"{statistics.median(ratios):.2f} times as many {spread(ratios)}"
    )


async def move(server: Postgres) -> Result:
    url = server.new_database()
    with tempfile.TemporaryDirectory() as folder:
        start, out, back, end = (Path(folder, f"{name}.db") for name in ("start", "out", "back", "end"))
        await populate(start, ROUNDS)
        steps = {
            "backup of SQLite": blackjack(start, "backup", out),
            "restore to PostgreSQL": blackjack(url, "restore", out, "--move"),
            "backup of PostgreSQL": blackjack(url, "backup", back),
            "restore to SQLite": blackjack(end, "restore", back, "--move"),
        }
        different, file_size = differences(start, end), start.stat().st_size
    ((rounds, size),) = query(url, "SELECT count(*), pg_database_size(current_database()) FROM rounds")
    peak = max(mib for _, mib in steps.values())
    times = ", ".join(f"{name} {seconds:.0f} s" for name, (seconds, _) in steps.items())
    return rounds == ROUNDS and not different and peak < MOST_MIB, (
        f"{rounds:,} rounds came back {f'with changes in {different}' if different else 'equal'}; {times}; "
        f"peak {peak:.0f} MiB; {file_size / 1e6:,.0f} MB in SQLite and {size / 1e6:,.0f} MB in PostgreSQL"
    )


def blackjack(database: Path | str, command: str, path: Path, *flags: str) -> tuple[float, float]:
    """Runs a command, and returns its seconds and its peak memory in MiB."""
    started, peak = time.perf_counter(), 0
    environment = os.environ | {"BLACKJACK_DATABASE": str(database)}
    arguments = [*BLACKJACK, command, str(path), *flags]
    with subprocess.Popen(arguments, env=environment, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            # The peak that wait() reports would include this process's own memory.
            status = Path(f"/proc/{process.pid}/status").read_text().partition("VmHWM:")[2]
            peak = int(status.split()[0]) if status else peak
            time.sleep(0.1)
    assert process.returncode == 0, f"{command} failed."
    return time.perf_counter() - started, peak / 1024


BENCHMARKS: dict[str, Callable[[Postgres], Awaitable[Result]]] = {
    benchmark.__name__: benchmark for benchmark in (distance, speed, processes, move)
}


async def main(names: Sequence[str]) -> bool:
    verdicts = []
    with Postgres.running() as server:
        for name in names or ("distance", "speed", "processes"):
            passed, report = await BENCHMARKS[name](server)
            print(f"{'ok  ' if passed else 'MISS'} {name}: {report}", flush=True)
            verdicts.append(passed)
    return all(verdicts)


if __name__ == "__main__":
    if set(sys.argv[1:]) - BENCHMARKS.keys():
        sys.exit(__doc__)
    sys.exit(not asyncio.run(main(sys.argv[1:])))
