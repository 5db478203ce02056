"""Measures My data against a loopback Discord. Linux only.

python -m tools.bench_load my_data
"""

import json
import time
from functools import partial

from bot.chat.cogs.privacy import MOST_FILE_BYTES
from tools.bench_parts import Result, playing_meanwhile, running, with_players
from tools.loopback.events import Member
from tools.populate import SERVER, add_history


async def my_data(hands: int = 40_000) -> Result:
    """Someone with a long history asks for their file, while another server plays."""
    member = Member("Player", SERVER, 1)
    async with running(partial(with_players, 1_000), partial(add_history, user=1, hands=hands)) as bot:
        click = bot.discord.click_event(member, await bot.discord.slash(member, "privacy"), "My data")
        started = time.monotonic()
        longest = max(await playing_meanwhile(bot, bot.discord.send(click, patience=800)))
        took, peak = time.monotonic() - started, bot.memory_mib("VmHWM")
    (content,) = click.files.values()
    data = json.loads(content)
    kept = len(data[f"server or chat {SERVER}"]["hands"])
    is_whole = kept == hands + 1  # Each of `with_players` has played one.
    says_so = "left out" in data and "left out" in click.screen.text
    return longest < 1 and len(content) <= MOST_FILE_BYTES and (is_whole or says_so), (
        f"a file of {len(content) / 2**20:.1f} MiB, with {kept:,} of {hands + 1:,} hands, took {took:.0f} s, "
        f"and held a click for {1000 * longest:.0f} ms at worst; peak {peak:.0f} MiB"
    )
