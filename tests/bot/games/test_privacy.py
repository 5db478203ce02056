import asyncio
import random
from pathlib import Path

import pytest

from bot.games import boards, chips, privacy, solo, tables, verify
from bot.games.clock import DAY
from bot.store.queries.boards import Board
from bot.store.queries.servers import DIRECT_MESSAGES
from tests.club import ADA, BEN, refused


def on_disk(database):
    return database.read_bytes() + Path(f"{database}-wal").read_bytes()


async def test_a_player_is_forgotten_in_every_server_and_their_table_mates_are_not(club, query):
    for server in (100, 999, DIRECT_MESSAGES):
        await club.play(ADA, "win", bet=10, server=server)
        await club.play(ADA, "win", server=server)
    club.stack("KS QS", "KD QD", dealer="10H 9H")
    scene = await club.press(ADA, await club.table(ADA, BEN, bet=10), "stand")
    with refused("SEATED_AT_TABLE"):
        await club.run(privacy.forget, ADA, club.question())
    await club.press(BEN, scene, "stand")
    await club.run(privacy.forget, ADA, club.question())
    for table in ("players", "seats", "ledger", "tallies"):
        assert query(f'SELECT DISTINCT "user" FROM {table}') == [(BEN,)]
    assert (await club.look(scene.table)).table.users == {BEN}
    assert query("SELECT id FROM rounds") == [(scene.round.number,)]
    assert (await club.run(verify.verify, BEN)).names == [None, "Ben"]
    assert (await club.run(boards.highscores, BEN, Board.STREAKS)).top == []


async def test_a_seat_in_a_lobby_holds_up_forgetting_too(club):
    await club.run(tables.open_table, ADA)
    with refused("SEATED_AT_TABLE"):
        await club.run(privacy.forget, ADA, club.question(), server=999)


async def test_forgetting_mints_no_chips_for_a_day(club, query):
    await club.play(ADA, "lose", bet=1_000)
    await club.run(privacy.forget, ADA, club.question())
    await club.play(ADA, "win")
    assert await club.run(chips.daily, ADA) == (None, 0, club.now + DAY, 10)
    with refused("OUT_OF_CHIPS_DAILY_LATER", chips=0):
        await club.run(solo.blackjack, ADA, 10, server=999)
    club.now += DAY
    assert (await club.run(chips.daily, ADA)).chips == 1_500
    await club.prune()
    assert query("SELECT * FROM forgotten") == []


@pytest.mark.slow
@pytest.mark.sqlite_only
async def test_no_trace_of_the_forgotten_stays_in_the_file(club, database):
    # Enough players for pages to be rebalanced, which is what leaves stray copies.
    users = random.Random(1).sample(range(2**60, 2**61), 3_000)
    await asyncio.gather(*(club.run(solo.blackjack, user, 10) for user in users))
    kept, forgotten = users[:1_500], users[1_500:]
    await asyncio.gather(*(club.run(privacy.forget, user, club.question()) for user in forgotten))
    await club.games.store.scrub(at_once=True)
    data = on_disk(database)
    assert not [user for user in forgotten if user.to_bytes(8) in data or str(user).encode() in data]
    assert all(user.to_bytes(8) in data for user in kept[:50])


async def test_a_long_history_is_forgotten_in_steps_between_which_the_ledger_adds_up(
    club, query, monkeypatch
):
    monkeypatch.setattr(privacy, "FORGET_STEP", 2)
    for server in (100, 999):
        await club.play(ADA, "win lose win", bet=10, server=server)
    for _ in range(3):
        club.stack("AS KS", dealer="10H 9H")
        await club.table(ADA, bet=10)
    await club.run(privacy.forget, ADA, club.question())
    assert await club.unbalanced() == []
    assert await club.forget(ADA) > 3
    for table in ("players", "seats", "ledger"):
        assert query(f"SELECT server FROM {table}") == []
