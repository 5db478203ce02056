"""A stop ends before Docker's kill at 10 s, whatever it is waiting for."""

import asyncio
import signal
import sqlite3
from contextlib import closing

import pytest

from bot.chat.serve import FINISH_SECONDS, STOP_SECONDS
from tests.live import end_a_tournament
from tools.loopback.events import MANAGE_SERVER, Member
from tools.loopback.process import until

GAVE_UP = "exits without waiting"


def test_the_limits_leave_time_to_close_the_database():
    assert FINISH_SECONDS + 2 <= STOP_SECONDS < 10


@pytest.mark.shorten(finish=3, stop=7)
async def test_a_stop_during_a_stuck_post_tells_players_the_truth_and_loses_no_post(bot, discord, query):
    limit = discord.limit_globally("POST", "channels/*/messages", 3_600)
    await end_a_tournament(discord, Member("Ada", permissions=MANAGE_SERVER))
    await until(lambda: limit.ends_at)
    stopped = asyncio.create_task(bot.stop(signal.SIGTERM))
    await until(lambda: "Stopping" in bot.log)
    for command in ("blackjack", "chart", "verify"):
        assert "restarting" in (await discord.slash(Member("Ben"), command)).screen.text
    assert await stopped == 0
    for alarm in ("another version", GAVE_UP, "ERROR"):
        assert alarm not in bot.log
    limit.ends_at = 0
    query("UPDATE tournaments SET due_at = due_at - 30")  # As if the stopped process's claim had run out.
    await bot.start()
    await until(lambda: discord.posts)


async def test_a_gateway_that_has_gone_deaf_does_not_hold_up_a_stop(bot, discord):
    discord.deafen_gateway()
    assert await bot.stop(signal.SIGTERM) == 0
    for alarm in (GAVE_UP, "ERROR", "Unclosed"):
        assert alarm not in bot.log


@pytest.mark.shorten(patience=600, finish=0.5, stop=2)
async def test_a_database_that_never_answers_does_not_hold_up_a_stop(bot, discord):
    ada = Member("Ada")
    chips = (await discord.slash(ada, "daily")).screen.figure("Chips")
    with closing(sqlite3.connect(bot.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        await discord.send(discord.slash_event(ada, "blackjack"), patience=0)
        assert await asyncio.wait_for(bot.stop(signal.SIGTERM), 30) == 0
    assert GAVE_UP in bot.log
    await bot.start()
    assert (await discord.slash(ada, "balance")).screen.figure("Chips") == chips
