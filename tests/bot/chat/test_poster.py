"""The sender of posts, with many servers and a Discord that fails."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.chat.live import poster as poster_module
from bot.chat.live.poster import SERVERS_A_SECOND, Poster
from bot.chat.replies.responder import Responder
from bot.games import announcements
from bot.games.clock import DAY
from tests.club import ADA

SERVERS = range(1, 46)


class Channels:
    """Stands for the client. Each server posts in the channel with its own id."""

    shard_ids = shard_count = None

    def __init__(self, club):
        self.club, self.started, self.stuck, self.released = club, [], set(), asyncio.Event()

    def get_partial_messageable(self, channel):
        async def send(**_):
            self.started.append(channel)
            if channel in self.stuck:
                await self.released.wait()
            return SimpleNamespace(id=len(self.started))

        return SimpleNamespace(send=send)


@pytest.fixture
async def week_ends(club):
    """Each of 45 servers has a week to announce. `second` lets the sender's next second pass."""
    for server in SERVERS:
        await club.run(announcements.announce_in, ADA, server, None, server=server, admin=True)
        await club.play(ADA, "win", server=server)
    club.now += 7 * DAY
    channels, ticks, pauses = Channels(club), asyncio.Queue(), []

    async def pause(seconds):
        pauses.append(seconds)
        ticks.task_done()
        await ticks.get()

    async def second():
        del pauses[:]
        while sum(pauses) < 0.999:
            ticks.put_nowait(None)
            await ticks.join()
            while not channels.stuck.intersection(channels.started).issuperset(poster._sending):
                await asyncio.sleep(0)

    poster = Poster(channels, club.games, Responder(club.games, str), pause)
    ticks.put_nowait(None)
    ticks.get_nowait()
    poster.start()
    poster.reload()
    await ticks.join()
    yield poster, channels, second
    channels.released.set()
    await poster.stop()


async def test_posts_are_paced_and_a_stuck_channel_holds_up_only_itself(week_ends):
    _, channels, second = week_ends
    channels.stuck, counts = {1, 2}, []
    for _ in range(4):
        await second()
        counts.append(len(channels.started))
    assert counts == [SERVERS_A_SECOND, 2 * SERVERS_A_SECOND, 3 * SERVERS_A_SECOND, len(SERVERS)]


async def test_a_clean_stop_records_the_posts_in_flight(week_ends, club):
    poster, channels, second = week_ends
    channels.stuck = set(SERVERS)
    await second()
    stopping = asyncio.create_task(poster.stop())
    await asyncio.sleep(0)
    channels.released.set()
    await stopping
    club.now += 30 * 60
    assert {server for server in SERVERS if not await club.posts(server)} == set(channels.started)
    assert len(channels.started) == SERVERS_A_SECOND


async def test_a_stop_gives_up_on_a_post_that_hangs_and_loses_none(week_ends, club, monkeypatch):
    monkeypatch.setattr(poster_module, "STOP_SECONDS", 0)
    poster, channels, second = week_ends
    channels.stuck = set(SERVERS)
    await second()
    await poster.stop()
    club.now += 60
    assert [len(await club.posts(server)) for server in SERVERS] == [1] * len(SERVERS)
