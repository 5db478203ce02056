"""Several bots at once. They share one store here, whose locks stand for PostgreSQL's across processes."""

import asyncio
from contextlib import asynccontextmanager, suppress
from itertools import pairwise
from types import SimpleNamespace

import pytest
from discord import SessionStartLimits
from discord.gateway import DiscordWebSocket, ReconnectWebSocket

from bot.chat.art.cards import pictures
from bot.chat.gateway import identifies
from bot.chat.gateway.identifies import SPARE, seconds_to_wait
from bot.chat.gateway.shards import Shards, read_shards
from bot.chat.serve import LiveBot, Runner
from bot.config import Config, Token
from bot.errors import Problem
from bot.store import open_store
from tools.loopback.events import Member
from tools.loopback.process import in_this_process, until
from tools.loopback.server import TOKEN

PACE = 0.5


@pytest.mark.parametrize(
    ("text", "ids"),
    [("2", [2]), ("0-3", [0, 1, 2, 3]), ("7,0,4-5", [0, 4, 5, 7]), (" 1 - 2, 2 ", [1, 2]), ("0–1", [0, 1])],
)
def test_shards_are_a_number_a_range_or_a_list(text, ids):
    assert read_shards(text, 8) == Shards(ids, 8)


@pytest.mark.parametrize(
    ("text", "total", "says"),
    [
        ("0", None, "needs --shard-count"),
        ("8", 8, "the last is 7"),
        ("0-999999999", 8, "the last is 7"),
        ("3-1", 8, "Write 1-3"),
        *((text, 8, "such as") for text in ("", "-1", "1,", "one", "1 2", "9" * 5000)),
    ],
)
def test_other_shards_are_refused_with_the_cause(text, total, says):
    with pytest.raises(Problem, match=says):
        read_shards(text, total)


@pytest.mark.parametrize("shards", [1, 3, 16, 150])
def test_a_day_of_crashes_stays_within_the_limit(shards):
    day, now, remaining = 86_400, 0, 1000
    while True:
        limits = SessionStartLimits(
            total=1000, remaining=remaining, reset_after=(day - now) * 1000, max_concurrency=1
        )
        now += 1 + seconds_to_wait(limits, shards)
        if now >= day:
            break
        remaining -= shards
        assert remaining >= SPARE
    assert remaining < SPARE + 2 * shards


@pytest.fixture
async def stand_in(monkeypatch):
    monkeypatch.setattr(identifies, "PACE_SECONDS", PACE)
    async with in_this_process() as stand_in:
        yield stand_in


@pytest.fixture
async def store(database):
    async with open_store(database) as store:
        yield store


@asynccontextmanager
async def running(store, *held, total):
    """One bot for each list of shards. Gives the events that stop them."""
    setup = SimpleNamespace(config=Config(), database="postgresql://127.0.0.1/blackjack")
    stops = [asyncio.Event() for _ in held]
    async with asyncio.TaskGroup() as tasks:
        for ids, stop in zip(held, stops, strict=True):
            tasks.create_task(
                Runner(setup, Token(TOKEN, "a test"), Shards(ids, total), print, store, None, stop).run()
            )
        yield stops
        for stop in stops:
            stop.set()


async def test_commands_and_emojis_happen_once_and_identifies_take_turns(stand_in, store, caplog):
    stand_in.round_trip = 0.01
    async with running(store, [0], [0], [1], total=2):
        await until(lambda: len(stand_in.sessions) == 3 and len(stand_in.emojis) == len(pictures()))
        async with asyncio.timeout(60):
            while "<:" not in (await stand_in.slash(Member("Ada", 1 << 22), "blackjack")).screen.text:
                await asyncio.sleep(0.2)
    assert stand_in.syncs == 1
    assert "Discord answered" not in caplog.text  # An emoji that is uploaded twice is refused.
    times = [identify.at for identify in stand_in.identifies]
    assert min(later - earlier for earlier, later in pairwise(times)) > PACE / 2


@pytest.mark.parametrize("again", [None, "reidentify", "reconnect"])
async def test_a_shard_opens_no_socket_until_its_turn_so_discord_py_cannot_time_it_out(
    stand_in, store, monkeypatch, again
):
    clients, from_client = [], DiscordWebSocket.from_client

    def open_socket(client, **options):
        clients.append(client)
        return from_client(client, **options)

    monkeypatch.setattr(DiscordWebSocket, "from_client", open_socket)
    async with running(store, [0], total=1), asyncio.TaskGroup() as tasks:
        if again:
            await until(lambda: stand_in.sessions and clients[0].shards)
        async with store.lock("identify 0"):
            if again:
                shard = clients.pop().shards[0]._parent
                await shard.close()
                fresh = [ReconnectWebSocket(0, resume=False)] if again == "reidentify" else []
                tasks.create_task(getattr(shard, again)(*fresh))
            await until(lambda: store._locks["identify 0"]._waiters)
            assert clients == []
        await until(lambda: len(stand_in.identifies) == (2 if again else 1) and clients[0].shards)


async def test_a_stop_goes_through_though_connecting_swallows_its_cancellation(stand_in, store, monkeypatch):
    steps = []

    async def connect(client):
        steps.append("connecting")
        with suppress(asyncio.CancelledError):
            await asyncio.Future()
        steps.append("connected")
        await asyncio.sleep(30)
        steps.append("played on")

    monkeypatch.setattr(LiveBot, "connect", connect)
    async with running(store, [0], total=1):
        await until(lambda: steps)
    assert steps == ["connecting", "connected"]


async def test_a_process_without_shard_0_writes_nothing(stand_in, store):
    async with running(store, [1], total=2):
        await until(lambda: stand_in.sessions)
        assert (await stand_in.slash(Member("Ada", 1 << 22), "blackjack")).screen.hands
    assert stand_in.commands == stand_in.emojis == []


async def test_a_stopping_process_leaves_new_clicks_to_its_successor(stand_in, store, caplog):
    caplog.set_level("INFO")
    async with running(store, [0], total=1) as (stop_old,):
        await until(lambda: stand_in.sessions)
        # A reply that Discord keeps failing holds the old bot in its stop, with its gateway still open.
        slow = stand_in.slash_event(Member("Slow"), "rules")
        slow.mishaps = [503, 503]
        sending = asyncio.create_task(stand_in.send(slow))
        await until(lambda: len(slow.mishaps) < 2)
        stop_old.set()
        await until(lambda: "Stopping" in caplog.text)
        async with running(store, [0], total=1):
            await until(lambda: len(stand_in.sessions) == 2)
            for _ in range(5):
                assert (await stand_in.slash(Member("Ada"), "blackjack")).screen.hands
        await sending
