import asyncio

import pytest

from bot.games import clicks, tables
from bot.store import DIRECT_MESSAGES
from rules import Outcome
from tests.club import ADA, BEN, CLEO, refused

THREE = ("KS QS", "KD 9D", "KC 8C")


def in_turn(scene):
    return scene.names[scene.round.view.turn.seat]


async def test_friends_who_join_at_once_all_get_a_seat_up_to_six(club):
    table = (await club.run(tables.open_table, ADA)).table
    joins = (club.run(clicks.lobby, user, tables.join, table.id, 0) for user in (2, 2, 3, 4, 5, 6, 7))
    *_, full, late = await asyncio.gather(*joins, return_exceptions=True)
    assert full.table.sitters == [1, 2, 3, 4, 5, 6]
    assert late.reason.name == "TABLE_FULL"


async def test_seats_play_in_the_order_that_they_joined_and_no_streak_counts(club):
    club.stack(*THREE, dealer="10H 9H")
    scene = await club.table(CLEO, ADA, BEN)
    for user, why in [(ADA, "NOT_YOUR_TURN"), (9, "NOT_IN_ROUND")]:
        with refused(why):
            await club.press(user, scene, "hit")
    for user in (CLEO, ADA, BEN):
        scene = await club.press(user, scene, "stand")
    outcomes = [seat.hands[0].outcome for seat in scene.round.view.seats]
    assert outcomes == [Outcome.HIGHER, Outcome.DRAW, Outcome.LOWER]
    assert scene.sitters == ["Cleo", "Ada", "Ben"]
    assert (await club.player(CLEO)).streak == 0


async def test_a_double_tap_does_not_play_the_next_seat_or_deal_again(club):
    club.stack(*THREE, dealer="10H 9H")
    dealt = await club.table(ADA, BEN, CLEO)
    assert (await club.run(clicks.lobby, BEN, tables.deal, dealt.table.id, 0)).round == dealt.round
    assert [in_turn(await club.press(ADA, dealt, "stand")) for _ in range(2)] == ["Ben", "Ben"]


async def test_only_a_seated_player_deals(club):
    table = (await club.run(tables.open_table, ADA)).table
    with refused("NOT_SEATED"):
        await club.run(clicks.lobby, BEN, tables.deal, table.id, 0)


async def test_leaving_stands_and_the_stake_is_settled_as_usual(club):
    club.stack(*THREE, dealer="10H 9H")
    dealt = await club.table(ADA, BEN, CLEO, bet=100)
    club.now += 10
    scene = await club.run(clicks.lobby, BEN, tables.leave, dealt.table.id, 0)
    assert (in_turn(scene), scene.table.deadline) == ("Ada", dealt.table.deadline)
    assert scene.away == [1]
    scene = await club.run(clicks.lobby, ADA, tables.leave, dealt.table.id, 0)
    assert (in_turn(scene), scene.table.deadline) == ("Cleo", club.now + 30)
    scene = await club.press(CLEO, scene, "stand")
    assert (scene.names, scene.balances) == (["Ada", "Ben", "Cleo"], [1_100, 1_000, 900])


async def test_an_idle_seat_stands_once_and_loses_its_place(club):
    club.stack(*THREE, dealer="10H 9H")
    await club.table(ADA, BEN, CLEO)
    assert await club.wait(29) == []
    (scene,) = await club.wait(1)
    assert (scene.timed_out, in_turn(scene), scene.sitters) == ("Ada", "Ben", ["Ben", "Cleo"])
    assert await club.wait(0) == []


async def test_an_earlier_turns_deadline_cannot_end_the_present_turn(club):
    club.stack(*THREE, dealer="10H 9H")
    scene = await club.table(ADA, BEN, CLEO)
    club.now += 30
    (late,) = await club.games.run_job(tables.overdue, club.now)
    await club.press(ADA, scene, "stand")
    assert await club.games.run_job(tables.expire, *late) is None
    assert await club.wait(29) == []


async def test_an_idle_seat_declines_insurance_and_then_stands_every_hand(club):
    club.stack("8S 8D", dealer="AH 6H", then="KS KD")
    await club.table(ADA, bet=100)
    (scene,) = await club.wait(30)
    assert not scene.round.view.insuring
    assert scene.round.view.seats[0].insurance == 0
    await club.press(ADA, scene, "split")
    (scene,) = await club.wait(30)
    assert scene.balances == [1_200]


@pytest.mark.parametrize("seconds", [29, 3_600])
async def test_a_turn_that_ran_while_the_bot_was_away_gets_its_time_again(club, seconds):
    club.stack(*THREE, dealer="10H 9H")
    await club.table(ADA, BEN, CLEO)
    (scene,) = await club.wait(seconds, away=True)
    assert (in_turn(scene), scene.table.deadline) == ("Ada", club.now + 30)


async def test_with_a_bet_everyone_joins_again_and_a_seat_that_cannot_pay_is_freed(club):
    club.stack(*THREE, dealer="AH KH")
    scene = await club.table(ADA, BEN, CLEO, bet=400)
    for user in (ADA, BEN, CLEO):
        assert (await club.run(clicks.lobby, user, tables.join, scene.table.id, 0)).sitters == []
        scene = await club.press(user, scene, "no_insurance")
    for user in (ADA, BEN):
        await club.run(clicks.lobby, user, tables.join, scene.table.id, 0)
    await club.play(ADA, "lose", bet=500)
    club.stack("KS QS", dealer="10H 9H")
    scene = await club.run(clicks.lobby, ADA, tables.deal, scene.table.id, scene.round.number)
    assert (scene.names, scene.could_not_pay) == (["Ben"], ["Ada"])
    assert await club.chips(ADA, BEN, CLEO) == [100, 200, 600]
    with refused("BET_OVER_BALANCE_DAILY_DUE", chips=100):
        await club.run(clicks.lobby, ADA, tables.join, scene.table.id, 0)


async def test_an_idle_lobby_closes_and_takes_no_stake(club, query):
    table = (await club.run(tables.open_table, ADA, 100)).table
    assert await club.wait(299) == []
    assert [scene.table for scene in await club.wait(1)] == [None]
    assert query("SELECT * FROM ledger") == []
    assert (await club.run(tables.open_table, BEN, 900)).table.id != table.id
    assert (await club.run(clicks.lobby, ADA, tables.join, table.id, 0)).table is None


async def test_table_at_an_empty_table_seats_only_a_caller_who_names_a_bet(club):
    club.stack("AS KS", dealer="10H 9H")
    empty = (await club.table(ADA, bet=50)).table
    plain = await club.run(tables.open_table, BEN)
    assert (plain.table.id, plain.sitters) == (empty.id, [])
    other = await club.run(tables.open_table, BEN, 10)
    assert (other.table.bet, other.sitters) == (10, ["Ben"])
    assert (await club.run(tables.open_table, CLEO, 50)).bet_unused
    assert (await club.run(clicks.lobby, ADA, tables.join, empty.id, 0)).table is None


async def test_an_empty_table_that_the_caller_cannot_afford_makes_way(club):
    club.stack("KS QS", dealer="KH AH")
    await club.table(ADA, bet=1_000)
    scene = await club.run(tables.open_table, ADA)
    assert (scene.table.bet, scene.sitters) == (0, ["Ada"])


async def test_leaving_twice_shows_the_table(club):
    table = (await club.run(tables.open_table, ADA)).table
    await club.run(clicks.lobby, BEN, tables.join, table.id, 0)
    for _ in range(2):
        assert (await club.run(clicks.lobby, ADA, tables.leave, table.id, 0)).sitters == ["Ben"]


async def test_the_last_player_to_leave_a_lobby_closes_it(club):
    table = (await club.run(tables.open_table, ADA)).table
    assert (await club.run(clicks.lobby, ADA, tables.leave, table.id, 0)).table is None


async def test_a_reply_that_was_overtaken_is_followed_by_the_latest(club):
    first = await club.run(tables.open_table, ADA)
    assert await club.games.run_job(tables.shown, first.table, 50) == (None, None)
    await club.run(clicks.lobby, BEN, tables.join, first.table.id, 0)
    _, behind = await club.games.run_job(tables.shown, first.table, 50)
    assert behind.sitters == ["Ada", "Ben"]


async def test_direct_messages_have_no_table(club):
    with refused("TABLES_NEED_SERVER"):
        await club.run(tables.open_table, ADA, server=DIRECT_MESSAGES)
