import asyncio
import gc
import signal
import socket
from contextlib import closing
from types import SimpleNamespace

import aiohttp
import pytest
from discord import Client, Intents
from prometheus_client.parser import text_string_to_metric_families

from bot.chat.gateway.monitor import Monitor
from tools.loopback.events import APP_ID, Member
from tools.loopback.process import until


@pytest.fixture
def port():
    with closing(socket.create_server(("127.0.0.1", 0))) as free:
        return free.getsockname()[1]


@pytest.fixture
async def bot(stopped_bot, port):
    stopped_bot.environment["BLACKJACK_HTTP_PORT"] = str(port)
    async with stopped_bot.running():
        yield stopped_bot
    assert "Traceback" not in stopped_bot.log


async def get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


def total(page, name, **labels):
    samples = (sample for family in text_string_to_metric_families(page) for sample in family.samples)
    return sum(s.value for s in samples if s.name == name and labels.items() <= s.labels.items())


async def test_health_and_counts_through_a_fresh_connection(bot, discord, port, low_hand):
    member, hand = await low_hand()
    await discord.click(member, hand, "Stand")
    await discord.slash(member, "table")
    assert await get(port, "/health") == (200, "ok\n")
    _, before = await get(port, "/metrics")
    assert total(before, "blackjack_hands_total", game="classic") >= 1
    assert total(before, "blackjack_open_tables") == 1
    assert total(before, "blackjack_interactions_total") == len(discord.exchanges)
    assert total(before, "blackjack_answer_seconds_count") == len(discord.exchanges)
    assert total(before, "blackjack_faults_total") == 0
    assert all(family.name.startswith("blackjack_") for family in text_string_to_metric_families(before))
    for private in (member.name, member.id, member.server, APP_ID):
        assert f'"{private}"' not in before

    gateway = discord.refuse("GET", "gateway/bot", 503)
    await discord.sockets[0].close(code=4011)
    await until(lambda: gateway.hits)
    status, causes = await get(port, "/health")
    assert status == 503
    assert "Shards connected to Discord: 0 of 1." in causes
    gateway.times = 0
    await until(lambda: discord.sessions)
    await discord.slash(member, "rules")
    assert await get(port, "/health") == (200, "ok\n")
    _, after = await get(port, "/metrics")
    assert total(after, "blackjack_hands_total") == total(before, "blackjack_hands_total")
    assert total(after, "blackjack_interactions_total") == len(discord.exchanges)
    assert total(after, "blackjack_faults_total", kind="outside") >= 2
    assert await bot.stop(signal.SIGTERM) == 0


@pytest.mark.parametrize("answering", [True, False])
async def test_the_pages_report_what_the_store_last_saw_and_ask_it_nothing(port, answering):
    async with Monitor(SimpleNamespace(answering=answering)).serving("127.0.0.1", port):
        assert ("The database does not answer." in (await get(port, "/health"))[1]) is not answering
        assert (await get(port, "/metrics"))[0] == 200


async def test_every_series_is_there_from_the_start_and_an_uncaught_error_counts(port):
    async def fail():
        raise KeyError

    gc.collect()
    async with Monitor(None).serving("127.0.0.1", port):
        _, before = await get(port, "/metrics")
        await asyncio.wait([asyncio.create_task(fail())])
        await Client(intents=Intents.none())._run_event(fail, "on_shard_connect")
        gc.collect()
        _, after = await get(port, "/metrics")
    assert 'blackjack_interactions_total{kind="component",result="failed"} 0.0' in before
    assert 'blackjack_hands_total{game="casino"} 0.0' in before
    bugs = [total(page, "blackjack_faults_total", kind="bug") for page in (before, after)]
    assert bugs[1] - bugs[0] == 2


async def test_a_port_that_is_taken_is_named(stopped_bot, port):
    stopped_bot.environment["BLACKJACK_HTTP_PORT"] = str(port)
    with closing(socket.create_server(("127.0.0.1", port))):
        status, output = await stopped_bot.cli("run")
    assert status == 1
    assert f"Cannot listen on 127.0.0.1, port {port}" in output


async def test_with_no_port_prometheus_is_never_imported(stopped_bot, discord):
    stopped_bot.environment["PYTHONPROFILEIMPORTTIME"] = "1"
    async with stopped_bot.running():
        await discord.slash(Member("Ada"), "blackjack")
    assert "bot.chat.serve" in stopped_bot.log
    assert "prometheus_client" not in stopped_bot.log


@pytest.mark.shorten(backup_check=0.1)
async def test_the_newest_backups_age_is_given_once_there_is_one(bot, discord, port):
    assert "blackjack_backup_age_seconds" not in (await get(port, "/metrics"))[1]
    await discord.slash(Member("Ada"), "blackjack")
    await until(lambda: "Backed the game up" in bot.log)
    discord.ahead = 7_200
    await discord.slash(Member("Ada"), "rules")
    assert round(total((await get(port, "/metrics"))[1], "blackjack_backup_age_seconds") / 3_600) == 2
