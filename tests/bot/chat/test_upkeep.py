from types import SimpleNamespace

import pytest

from bot.chat.cogs import upkeep
from bot.config import Config
from bot.games.clock import DAY, HOUR
from bot.store import Store


async def test_old_rounds_are_pruned_after_the_configured_days(room, stack, query):
    stack("AS KS", dealer="10H 9H")
    await room.slash(room.ben, "blackjack")
    query("UPDATE rounds SET ended_at = ended_at - 8 * 86400")
    for days, left in [(9, 1), (7, 0)]:
        await room.restart(keep_days=days, card_art=False)
        assert query("SELECT count(*) FROM rounds") == [(left,)]


@pytest.fixture
async def tidier(club, monkeypatch):
    """The tidying, on the club's clock. `wait` returns the hours at which it used the database."""
    played_at, started, transact, hours = club.now, club.now, club.games.store.transact, set()

    async def noting(work, *rest):
        nonlocal played_at
        played_at = club.now if rest and rest[0].user else played_at
        hours.add((club.now - started) / HOUR)
        return await transact(work, *rest)

    async def wait(seconds):
        hours.clear()
        for _ in range(seconds // 1800):
            club.now += 1800
            await cog._tidy()
        return sorted(hours)

    monkeypatch.setattr(club.games.store, "transact", noting)
    monkeypatch.setattr(Store, "idle_seconds", property(lambda _: club.now - played_at))
    monkeypatch.setattr(upkeep, "time", SimpleNamespace(monotonic=lambda: club.now))
    client = SimpleNamespace(shard_ids=None)
    cog = upkeep.UpkeepCog(SimpleNamespace(games=club.games, config=Config(), client=client))
    await cog._tidy()
    return SimpleNamespace(wait=wait, now=cog._tidy)


async def test_when_nobody_plays_there_is_one_upkeep_a_day(club, tidier, query):
    await club.play(1, "win", bet=10)
    query("UPDATE rounds SET ended_at = ended_at - 87.5 * 86400")
    assert await tidier.wait(3 * DAY) == [24, 48, 72]
    assert query("SELECT count(*) FROM rounds") == [(0,)]


async def test_while_people_play_there_is_one_an_hour(club, tidier, query):
    for seconds, pruned in [(HOUR // 2, False), (HOUR // 2, True)]:
        club.now += seconds
        await club.play(1, "win")
        await tidier.now()
        assert (query("SELECT pruned_at FROM house") == [(club.now,)]) is pruned


async def test_the_hash_of_a_forgotten_player_goes_after_a_day_though_nobody_plays(club, tidier, query):
    await tidier.wait(5 * HOUR)
    await club.play(1, "win")
    await club.forget(1)
    await tidier.wait(HOUR)
    assert query("SELECT scrub_due FROM house") == [(None,)]
    assert await tidier.wait(DAY) == [24, 29]
    assert query("SELECT count(*) FROM forgotten") == [(0,)]


async def test_a_reset_that_a_failure_of_the_database_cut_short_is_finished(club, tidier, query):
    await club.play(1, "win")
    query("INSERT INTO resets VALUES (1, 100, 'streaks', 0, 9)")
    club.games.database_failures += 1
    assert await tidier.wait(2 * HOUR) == [0.5]
    assert query("SELECT best FROM players") == [(0,)]


async def test_a_reset_that_the_last_holder_of_a_shard_left_is_finished(room, query):
    query("INSERT INTO resets VALUES (1, 100, 'streaks', 0, 9)")
    room.dispatch("shard_connect", 0)
    await room.env.settle()
    assert query("SELECT count(*) FROM resets") == [(0,)]
