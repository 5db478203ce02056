import asyncio
import random

from tools.loopback.events import Member
from tools.loopback.process import until


async def test_a_restless_member_costs_at_most_two_requests_a_click(bot, discord):
    await until(lambda: len(discord.emojis) == 53 and discord.syncs)
    table, restless = await discord.slash(Member("Ada"), "table"), Member("Restless")
    discord.round_trip, before, clicks, pauses = 0.1, discord.requests, [], random.Random(1)
    for label in ["Join", "Leave"] * 10 + ["Join"]:
        clicks.append(asyncio.create_task(discord.click(restless, table, label)))
        await asyncio.sleep(pauses.uniform(0.01, 0.15))
    await asyncio.gather(*clicks)
    await until(lambda: "Ada, Restless" in table.screen.text)
    assert discord.requests - before <= 2 * len(clicks)


async def test_a_reply_that_was_overtaken_is_followed_by_the_latest(bot, discord):
    table = await discord.slash(Member("Ada"), "table")
    slow = discord.click_event(Member("Ben"), table, "Join")
    slow.mishaps = [500]
    sent = asyncio.create_task(discord.send(slow))
    await until(lambda: not slow.mishaps)
    await discord.click(Member("Cleo"), table, "Join")
    await sent
    await until(lambda: "Ada, Ben, Cleo" in table.screen.text)


async def test_a_reply_that_discord_makes_private_does_not_take_the_table(bot, discord, query):
    table = await discord.slash(Member("Ada"), "table")
    copy = await discord.slash(muted := Member("Ben", forced_private=True), "table")
    assert copy.screen.private
    await discord.click(muted, copy, "Join")
    await until(lambda: "Ada, Ben" in table.screen.text)
    assert query("SELECT message FROM tables") == [(int(table.message["id"]),)]
