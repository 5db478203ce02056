"""Measures clicks and memory while the bot backs up a large database. Linux only.

python -m tools.bench_load backup
"""

import asyncio
import time

from tools.bench_parts import LARGE_GAME, Result, playing_meanwhile, running
from tools.loopback.process import Bot, until

MOST_GROWTH_MIB = 15
WARM_UP_SECONDS = 5


async def backup() -> Result:
    async with running(*LARGE_GAME) as bot:
        return await _while_backing_up(bot)


async def _while_backing_up(bot: Bot) -> Result:
    """Restarts the bot with its backups on."""
    folder = bot.folder / "backups"
    folder.touch()  # A file in the folder's place holds the backup back until the bot has warmed up.
    await bot.stop()
    bot.environment["BLACKJACK_BACKUP_DAYS"] = "7"
    await bot.shorten(backup_check=1).start()
    await playing_meanwhile(bot, asyncio.sleep(WARM_UP_SECONDS))
    readings = [bot.memory_mib()]

    def is_done() -> bool:
        readings.append(bot.memory_mib())
        return "Backed the game up" in bot.log

    folder.unlink()
    started = time.monotonic()
    times = await playing_meanwhile(bot, until(is_done, 1_800))
    took = time.monotonic() - started
    (copy,) = folder.glob("*.db")
    return max(times) < 1 and max(readings) - readings[0] < MOST_GROWTH_MIB, (
        f"{copy.stat().st_size / 10**6:,.0f} MB copied and checked in {took:.0f} s; "
        f"the worst of {len(times):,} clicks took {1000 * max(times):.0f} ms; "
        f"{readings[0]:.0f} MiB before, and at most {max(readings):.0f} meanwhile"
    )
