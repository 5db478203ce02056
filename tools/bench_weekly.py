"""Many servers reach Sunday's midnight together. Linux only.

python -m tools.bench_load weekly
"""

import asyncio
import time
from bisect import bisect_left
from functools import partial
from pathlib import Path

from bot.games import Caller, Clock, Context, Games, server_setup, weekly_tournaments
from bot.games.clock import DAY, Calendar
from bot.settings import Settings
from bot.store import open_store
from tools.bench_parts import Result, hammer, running
from tools.loopback.events import Member

MOST_REQUESTS_A_SECOND, SECONDS_TO_OPEN_ALL = 25, 600
LEAD_SECONDS = 3  # The measuring starts this long before midnight.


async def weekly(servers: int = 5_000) -> Result:
    """One player clicks throughout. Discord's limit leaves out answers to clicks, and so do we."""
    calendar, member = Calendar(), Member("Ada", 7 << 44)
    midnight = calendar.week_end(calendar.week(time.time()) + 1) - DAY
    clicks, times, requests = list[float](), list[float](), list[int]()
    async with running(partial(_set_up, servers, midnight - DAY)) as bot:
        discord = bot.discord
        discord.ahead = midnight - LEAD_SECONDS - time.time()
        took = -float(LEAD_SECONDS)
        while len(discord.posts) < servers and took < 2 * SECONDS_TO_OPEN_ALL:
            clicks.append(await hammer(bot, [member], 1))
            took = time.time() + discord.ahead - midnight
            times.append(took)
            requests.append(discord.requests - len(clicks))
            await asyncio.sleep(0.05)
        opened = len({post["channel_id"] for post in discord.posts})
    busiest = max(
        count - requests[bisect_left(times, at - 1)] for at, count in zip(times, requests, strict=True)
    )
    in_time = opened == servers and took <= SECONDS_TO_OPEN_ALL
    return in_time and busiest < MOST_REQUESTS_A_SECOND and max(clicks) < 1, (
        f"{opened:,} of {servers:,} tournaments were open after {took:.0f} s, "
        f"with at most {busiest} requests in a second; a click took {1000 * max(clicks):.0f} ms at worst"
    )


async def _set_up(servers: int, at: float, database: Path) -> None:
    async def set_up_all(ctx: Context) -> None:
        for number in range(2, servers + 2):
            server = number << 22
            admin = Caller(server, 1, "Admin", server, at, channel=server + 1, manages_server=True)
            await server_setup.set_up_here(ctx, admin, admin.interaction)
            await weekly_tournaments.start_if_due(ctx, server)

    async with open_store(database) as store:
        await Games(store, Settings(), Clock(lambda: at)).run_without_caller(set_up_all)
