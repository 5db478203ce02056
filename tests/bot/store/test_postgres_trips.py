"""Counts the round trips of every common click, directly and through a pooler in transaction mode."""

import asyncio
from contextlib import nullcontext

import pytest

from bot.games import chips, clicks, solo, tables, tournament_hands, tournaments
from bot.store import open_store
from rules import Move
from tests.club import ADA, BEN, CLEO, Club
from tools.loopback.wire import Wire

pytestmark = pytest.mark.postgres_only

MOST_TRIPS = 4


class CountingClub(Club):
    """Fails the click that takes too many trips."""

    def __init__(self, store, stack, wire):
        super().__init__(store, stack)
        self.wire, self.trips = wire, []

    async def run(self, action, *args, **options):
        before = self.wire.trips
        facts = await super().run(action, *args, **options)
        self.trips.append(self.wire.trips - before)
        assert 2 <= self.trips[-1] <= MOST_TRIPS, f"{action.__name__} took {self.trips[-1]} trips."
        return facts


@pytest.fixture(params=["direct", "pooled"])
async def club(request, database, postgres, stack):
    with postgres.pooled(database) if request.param == "pooled" else nullcontext(database) as url:
        async with Wire(url).laid() as wire, open_store(wire.url) as store:
            await store.transact(lambda tx: tx.servers.get(0))  # It connects.
            yield CountingClub(store, stack, wire)


async def test_solo_clicks(club):
    await club.run(tables.open_table, 9)  # A table in the channel costs a solo hand nothing.
    club.stack("AS KS", dealer="10H 9H")
    first = await club.run(solo.blackjack, ADA)
    assert first.streak == 1
    await club.play(ADA, "win win")
    overtaking = await club.play(BEN, "win win win win")
    assert (overtaking.place, overtaking.week_place) == (1, 1)
    assert (await club.play(CLEO, "win lose win", bet=10)).chips == 1_010
    club.stack("2S 3S", dealer="10H 9H", then="4S")
    hand = await club.press(CLEO, await club.run(solo.play_again, CLEO, first.round.number), "hit")
    await club.run(clicks.hint, CLEO, hand.round.number, hand.round.revision)
    assert club.trips[-3:] == [3, 2, 2]
    await club.run(chips.daily, 4)


async def test_a_new_best_that_looks_through_every_tip(club, query):
    await club.play(ADA, "win win win")
    query("UPDATE players SET tips = 'highscores table help', hands_dealt = 99, last_bet = 10, daily_day = 1")
    query("INSERT INTO puzzle_tries VALUES (?, 1, '[]', true, false, 0)", ADA)
    hand = await club.play(ADA, "win")
    assert (hand.place, hand.tip) == (1, "practice")


@pytest.mark.parametrize("bet", [None, 10])
async def test_clicks_at_a_full_table_of_newcomers(club, bet):
    users = range(1, 7)
    for _ in range(2):
        club.stack(*["KS QS", "KH QH", "KD QD", "KC QC", "JS JH", "JD JC"], dealer="10H 9H")
    scene = await club.table(*users, bet=bet)
    await club.tap(tables.leave, 6, scene)
    for user in users[:-1]:
        scene = await club.press(user, scene, "stand")
    assert scene.round.view.over
    await club.tap(tables.leave, 5, scene)
    for user in (7, 1, 2, 3, 4):
        joined = await club.tap(tables.join, user, scene)
    await club.tap(tables.deal, 1, joined)
    assert (await club.look(scene.table)).round.number == scene.round.number + 1


async def test_clicks_that_wait_together_share_their_trips(club):
    before = club.wire.trips
    await asyncio.gather(*(club.games.run(solo.blackjack, club.caller(user), 10) for user in range(1, 21)))
    assert club.wire.trips - before <= MOST_TRIPS


async def test_clicks_in_a_tournament(club):
    started = await club.games.run(
        tournaments.start, club.caller(ADA, admin=True), tournaments.Terms(hands=3), True
    )
    number = started.tournament.id
    await club.run(tournament_hands.play, BEN, number)
    for hands in range(3):
        club.stack("2S 3S", dealer="10H 9H", then="4S")
        hand = await club.run(tournament_hands.bet, BEN, number, hands, 100)
        await club.run(tournament_hands.play, BEN, number)
        hand = await club.press(BEN, hand, "hit stand")
    assert hand.entry.done


async def test_entrants_who_wait_together_share_their_trips(club):
    started = await club.games.run(tournaments.start, club.caller(ADA, admin=True), tournaments.Terms(), True)
    before, number = club.wire.trips, started.tournament.id
    await asyncio.gather(
        *(club.games.run(tournament_hands.play, club.caller(user), number) for user in range(1, 21))
    )
    assert club.wire.trips - before <= MOST_TRIPS


@pytest.mark.parametrize("seats", ["no JSON", "{}"])
async def test_a_damaged_row_that_is_read_ahead_fails_no_other_click(club, query, seats):
    await club.run(tables.open_table, BEN)
    query("UPDATE tables SET seats = ?", seats)
    assert (await club.play(ADA, "win")).streak == 1


async def test_50_moves_at_once_in_a_tournament_share_their_trips(club):
    started = await club.games.run(tournaments.start, club.caller(ADA, admin=True), tournaments.Terms(), True)
    number, hands = started.tournament.id, {}
    for user in range(1, 51):
        club.stack("KS QS", dealer="10H 9H")
        await club.run(tournament_hands.play, user, number)
        hands[user] = (await club.run(tournament_hands.bet, user, number, 0, 100)).round.number
    before = club.wire.trips
    scenes = await asyncio.gather(
        *(club.games.run(clicks.move, club.caller(user), hand, 0, Move.STAND) for user, hand in hands.items())
    )
    assert {scene.entry.stack for scene in scenes} == {1_100}
    assert club.wire.trips - before <= MOST_TRIPS
