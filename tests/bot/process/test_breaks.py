import asyncio
from dataclasses import replace

import pytest

from tools.loopback.events import Member
from tools.loopback.process import Bot, until


@pytest.mark.postgres_only
async def test_a_break_taken_through_one_process_holds_in_the_other(discord, database, tmp_path):
    """Direct messages go to shard 0, and this server's clicks to shard 1."""
    discord.shards = 2
    (tmp_path / "config.toml").write_text("card_art = false")
    bots = [Bot(discord, tmp_path, shards=[shard]).shorten(pace=0.2) for shard in range(2)]
    for bot in bots:
        bot.environment["BLACKJACK_DATABASE"] = database
    ada, ben = Member("Ada", 1 << 22), Member("Ben", 1 << 22)
    async with bots[0].running(), bots[1].running():
        table = await discord.slash(ada, "table")
        await discord.click(ben, table, "Join")
        assert "Ben" in table.screen.text

        alone = replace(ben, server=None)
        offer = await discord.click(alone, await discord.slash(alone, "privacy"), "Take a break")
        # Servers in which Ben is new race with the break, and none may miss it.
        elsewhere = [replace(ben, server=(2 * number + 3) << 22) for number in range(20)]
        taken, *_ = await asyncio.gather(
            discord.click(alone, offer, "1 day"), *(discord.slash(each, "daily") for each in elsewhere)
        )
        assert "You are on a break" in taken.screen.text

        await until(lambda: "Ben" not in table.screen.text, 30)
        refusals = [await discord.slash(each, "puzzle") for each in (ben, alone, *elsewhere)]
        for refusal in [*refusals, await discord.click(ben, table, "Join")]:
            assert refusal.screen.private
            assert refusal.screen.text.startswith("You are on a break")
    assert not [bot.log for bot in bots if "Traceback" in bot.log]
