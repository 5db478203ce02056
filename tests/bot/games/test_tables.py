import asyncio
import re
from fractions import Fraction

import pytest
from msgspec.structs import replace

from bot.games import manage, tables
from bot.games.context import ChatKind
from bot.store.queries.tables import Note, SeatEvent
from rules import Outcome
from tests.club import ADA, BEN, CLEO, SERVER, refused

THREE = ("KS QS", "KD 9D", "KC 8C")


def in_turn(scene):
    return scene.players[scene.round.view.turn.seat]


def joined(scene):
    return {seat.user: seat.bet for seat in scene.table.seats if seat.joined}


@pytest.fixture
async def played(club):
    """A finished round, in which Ada staked 100, Ben 20, and Cleo nothing."""
    club.stack(*THREE, dealer="10H 9H")
    for user, bet in [(ADA, 100), (BEN, 20), (CLEO, 0)]:
        scene = await club.run(tables.open_table, user, bet)
    scene = await club.tap(tables.deal, ADA, scene)
    for user in (ADA, BEN, CLEO):
        scene = await club.press(user, scene, "stand")
    club.stack(*THREE, dealer="10H 9H")
    return scene


async def test_each_seat_has_its_own_bet_and_one_stake_makes_a_casino_round(club, played, query):
    assert played.round.bets == [100, 20, 0]
    assert played.balances == [1_100, 1_000, None]
    assert query("SELECT count(*) FROM rounds WHERE casino") == [(1,)]
    assert joined(played) == {CLEO: 0}


async def test_the_last_stakers_join_deals_and_everyone_keeps_their_place(club, played):
    await club.tap(tables.join, 9, played)
    assert (await club.tap(tables.join, BEN, played)).round == played.round
    scene = await club.tap(tables.join, ADA, played)
    assert scene.players == [ADA, BEN, CLEO, 9]
    assert scene.round.bets == [100, 20, 0, 20]


async def test_a_staker_who_has_left_is_not_waited_for(club, played):
    await club.tap(tables.leave, BEN, played)
    assert (await club.tap(tables.join, ADA, played)).players == [ADA, CLEO]


async def test_an_early_deal_gives_the_others_ten_seconds_that_nothing_shortens_or_extends(club, played):
    with refused("NOT_SEATED"):
        await club.tap(tables.deal, ADA, played)
    await club.tap(tables.join, ADA, played)
    assert (await club.tap(tables.deal, ADA, played)).table.dealing
    await club.wait(9)
    await club.tap(tables.join, 9, played)
    assert (await club.tap(tables.deal, CLEO, played)).round == played.round
    (scene,) = await club.wait(1)
    assert scene.players == [ADA, CLEO, 9]
    assert await club.chips(BEN) == [1_000]


async def test_an_old_join_stakes_what_its_message_showed_and_only_once(club, played):
    await club.tap(tables.change_bet, ADA, played, 500)
    assert joined(await club.tap(tables.join, ADA, played))[ADA] == 500
    await club.tap(tables.leave, BEN, played)
    scene = await club.tap(tables.deal, ADA, played)
    with refused("JOIN_AFTER_ROUND"):
        await club.tap(tables.join, ADA, scene)
    await club.press(CLEO, await club.press(ADA, scene, "stand"), "stand")
    assert joined(await club.tap(tables.join, ADA, played)) == {CLEO: 0}
    assert joined(await club.tap(tables.join, BEN, played)) == {CLEO: 0, BEN: 20}


async def test_a_command_or_a_form_seats_once_however_often_it_is_delivered(club, played):
    deliveries = [
        (tables.open_table, club.caller(ADA), 50),
        (tables.change_bet, club.caller(BEN), played.table.id, played.round.number, Fraction(1, 2)),
    ]
    for delivery in deliveries:
        await club.games.run(*delivery)
    assert (await club.tap(tables.deal, CLEO, played)).round.bets == [50, 500, 0]
    for delivery in deliveries:
        assert joined(await club.games.run(*delivery)) == {CLEO: 0}


async def test_six_latecomers_wait_and_fill_the_free_seats_in_order(club):
    club.stack(*THREE, dealer="10H 9H")
    scene = await club.table(ADA, BEN, CLEO)
    *_, late = await asyncio.gather(
        *(club.tap(tables.join, user, scene) for user in (11, 11, *range(12, 18))), return_exceptions=True
    )
    assert late.reason.name == "TABLE_FULL"
    for user in (ADA, BEN, CLEO):
        scene = await club.press(user, scene, "stand")
    scene = await club.tap(tables.deal, ADA, scene)
    assert scene.players == [ADA, BEN, CLEO, 11, 12, 13]
    assert list(joined(scene))[6:] == [14, 15, 16]


async def test_a_plain_table_command_replaces_nothing_and_does_not_put_off_the_closing(club, played):
    await club.tap(tables.leave, CLEO, played)
    await club.wait(299)
    scene = await club.run(tables.open_table, 9)
    assert (scene.table.id, scene.round, joined(scene)) == (played.table.id, played.round, {})
    (closed,) = await club.wait(1)
    assert (closed.table, closed.round) == (None, played.round)


async def test_a_plain_table_command_seats_its_caller_where_nobody_bets(club):
    club.stack("KS QS", dealer="10H 9H")
    await club.table(ADA)
    assert joined(await club.run(tables.open_table, BEN)) == {ADA: 0, BEN: 0}
    await club.wait(30)
    assert joined(await club.run(tables.open_table, BEN)) == {BEN: 0}


async def test_someone_poorer_sits_down_for_their_own_bet(club):
    scene = await club.run(tables.open_table, ADA, 1_000)
    await club.play(BEN, "lose", bet=500)
    with refused("BET_OVER_BALANCE", most=500):
        await club.tap(tables.join, BEN, scene)
    assert joined(await club.tap(tables.change_bet, BEN, scene, "most")) == {ADA: 1_000, BEN: 500}
    with refused("BET_OUTSIDE_LIMITS", bet=0):
        await club.tap(tables.change_bet, BEN, scene, Fraction(1, 1000))


@pytest.mark.parametrize(
    ("happening", "event"),
    [
        (lambda club: club.settings(min_bet=50), SeatEvent.OUTSIDE_LIMITS),
        (lambda club: club.run(manage.give, ADA, BEN, "Ben", -990, admin=True), SeatEvent.TOO_FEW_CHIPS),
    ],
)
async def test_a_bet_that_no_longer_stands_frees_that_seat_only(club, played, happening, event):
    await club.tap(tables.join, BEN, played)
    await happening(club)
    scene = await club.tap(tables.join, ADA, played)
    assert scene.players == [ADA, CLEO]
    assert scene.table.notes == [Note(BEN, event)]


async def test_with_chips_turned_off_a_table_plays_on_for_fun(club):
    scene = await club.run(tables.open_table, ADA, 100)
    await club.settings(chips=False)
    scene = await club.tap(tables.deal, ADA, scene)
    assert (scene.round, scene.table.notes) == (None, [Note(ADA, SeatEvent.CHIPS_OFF)])
    scene = await club.tap(tables.deal, ADA, await club.tap(tables.join, ADA, scene))
    assert not scene.round.casino


async def test_a_ban_frees_the_seat_and_the_open_hand_may_be_finished(club):
    club.stack("KS QS", dealer="10H 9H")
    scene = await club.table(BEN)
    await club.ban(BEN)
    scene = await club.press(BEN, scene, "stand")
    assert (scene.table.seats, scene.table.notes) == ([], [Note(BEN, SeatEvent.BANNED)])
    with refused("BANNED"):
        await club.tap(tables.join, BEN, scene)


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
    assert list(joined(scene)) == [CLEO, ADA, BEN]
    assert (await club.player(CLEO)).streak == 0


async def test_a_double_tap_does_not_play_the_next_seat_or_deal_again(club):
    club.stack(*THREE, dealer="10H 9H")
    dealt = await club.table(ADA, BEN, CLEO)
    assert (await club.run(tables.deal, BEN, dealt.table.id, 0)).round == dealt.round
    assert [in_turn(await club.press(ADA, dealt, "stand")) for _ in range(2)] == [BEN, BEN]


async def test_leaving_stands_and_the_stake_is_settled_as_usual(club):
    club.stack(*THREE, dealer="10H 9H")
    dealt = await club.table(ADA, BEN, CLEO, bet=100)
    club.now += 10
    scene = await club.tap(tables.leave, BEN, dealt)
    assert (in_turn(scene), scene.table.deadline) == (ADA, dealt.table.deadline)
    scene = await club.tap(tables.leave, ADA, dealt)
    assert (in_turn(scene), scene.table.deadline) == (CLEO, club.now + 30)
    assert (await club.press(CLEO, scene, "stand")).balances == [1_100, 1_000, 900]


async def test_an_idle_seat_stands_and_keeps_its_place_for_a_join(club):
    await club.settings(turn_seconds=45)
    club.stack("KS QS", "KD 9D", dealer="10H 9H")
    await club.table(ADA, BEN)
    assert await club.wait(44) == []
    (scene,) = await club.wait(1)
    assert (scene.table.notes, in_turn(scene)) == ([Note(ADA, SeatEvent.TIMED_OUT)], BEN)
    scene = await club.press(BEN, scene, "stand")
    assert list(joined(scene)) == [BEN]
    assert list(joined(await club.tap(tables.join, ADA, scene))) == [ADA, BEN]


async def test_a_timeout_withdraws_a_bet_that_was_made_for_the_next_round(club):
    club.stack("KS QS", dealer="10H 9H")
    await club.table(ADA, bet=10)
    await club.run(tables.open_table, ADA, 900)
    (scene,) = await club.wait(30)
    assert joined(scene) == {}


async def test_an_idle_seat_declines_insurance_and_then_stands_every_hand(club):
    club.stack("8S 8D", dealer="AH 6H", then="KS KD")
    await club.table(ADA, bet=100)
    (scene,) = await club.wait(30)
    assert not scene.round.view.insuring
    assert scene.round.view.seats[0].insurance == 0
    await club.press(ADA, scene, "split")
    (scene,) = await club.wait(30)
    assert scene.balances == [1_200]


async def test_an_earlier_turns_timer_cannot_end_the_present_turn(club):
    club.stack(*THREE, dealer="10H 9H")
    dealt = await club.table(ADA, BEN, CLEO)
    await club.press(ADA, dealt, "stand")
    assert in_turn(await club.time_is_up(dealt.table)) == BEN


async def test_an_idle_lobby_closes_and_takes_no_stake(club, query):
    old = await club.run(tables.open_table, ADA, 100)
    assert await club.wait(299) == []
    assert [scene.table for scene in await club.wait(1)] == [None]
    assert query("SELECT amount FROM ledger") == []
    assert (await club.run(tables.open_table, BEN, 900)).table.id != old.table.id
    assert (await club.tap(tables.join, ADA, old)).table is None


async def test_the_last_player_to_leave_a_lobby_closes_it(club):
    scene = await club.tap(tables.join, BEN, await club.run(tables.open_table, ADA))
    for _ in range(2):
        assert joined(await club.tap(tables.leave, ADA, scene)) == {BEN: 0}
    assert (await club.tap(tables.leave, BEN, scene)).table is None


@pytest.mark.parametrize(
    ("where", "why"),
    [
        (ChatKind.DIRECT_MESSAGES, "TABLES_NEED_SERVER"),
        (ChatKind.GROUP_CHAT, "TABLES_NEED_SERVER"),
        (ChatKind.SERVER_WITHOUT_BOT, "NEEDS_BOT"),
    ],
)
async def test_a_table_needs_the_bot_in_a_server(club, where, why):
    with refused(why):
        await club.games.run(tables.open_table, club.caller(ADA, chat=where))


async def test_a_join_from_mid_round_stakes_nothing_when_it_is_delivered_again(club):
    club.stack("KS QS", dealer="10H 9H")
    scene = await club.table(ADA, bet=100)
    delivery = tables.join, club.caller(ADA), scene.table.id, scene.round.number, 100
    with refused("JOIN_AFTER_ROUND"):
        await club.games.run(*delivery)
    finished = await club.press(ADA, scene, "stand")
    assert await club.games.run(*delivery) == finished


async def test_a_countdown_ends_with_its_reason(club, played):
    await club.tap(tables.deal, CLEO, played)
    assert not (await club.tap(tables.leave, CLEO, played)).table.dealing
    await club.tap(tables.join, ADA, played)
    await club.tap(tables.deal, ADA, played)
    assert (await club.tap(tables.change_bet, BEN, played, 30)).round.bets == [100, 30]


async def test_a_newcomer_stakes_the_smallest_bet_and_never_more_than_the_message_named(club):
    opened = await club.run(tables.open_table, ADA, 500)
    lowered = await club.tap(tables.change_bet, ADA, opened, 50)
    assert (opened.stake, lowered.stake) == (500, 50)
    assert joined(await club.tap(tables.join, BEN, opened))[BEN] == 50
    for user in (ADA, BEN):
        await club.tap(tables.change_bet, user, opened, 900)
    assert joined(await club.tap(tables.join, CLEO, lowered))[CLEO] == 50


async def test_someone_who_missed_a_deal_keeps_their_own_bet_and_the_table_says_that_they_sat_out(
    club, played
):
    await club.tap(tables.change_bet, ADA, played, 50)
    await club.tap(tables.deal, ADA, played)
    (scene,) = await club.wait(10)
    assert scene.table.notes == [Note(BEN, SeatEvent.SAT_OUT)]
    scene = await club.tap(tables.join, BEN, scene)
    assert (joined(scene)[BEN], scene.table.notes) == (20, [])


@pytest.mark.parametrize(
    "away", ["timed out", "left in mid-round", "left after the round", "banned for a while"]
)
async def test_join_stakes_the_bet_that_its_presser_last_chose(club, away):
    club.stack("KS QS", "KD 9D", dealer="10H 9H")
    dealt = await club.table(BEN, ADA, bet=100)
    await club.tap(tables.change_bet, BEN, dealt, 10)
    if "banned" in away:
        for banned in (True, False):
            await club.ban(BEN, banned)
    if away == "timed out":
        (scene,) = await club.wait(30)
    else:
        scene = await (
            club.tap(tables.leave, BEN, dealt) if "mid" in away else club.press(BEN, dealt, "stand")
        )
    scene = await club.press(ADA, scene, "stand")
    if "after" in away:
        await club.tap(tables.leave, BEN, scene)
    assert joined(await club.tap(tables.join, BEN, scene))[BEN] == 10


@pytest.mark.sqlite_only
async def test_an_old_join_reads_none_of_its_pressers_history(club, played):
    await club.tap(tables.join, ADA, played)
    statements = []
    await club.games.store._database._db.set_trace_callback(statements.append)
    await club.run(tables.join, BEN, played.table.id, 0, 10)
    assert not [statement for statement in statements if re.search(r"WHERE.*seats\.", statement, re.DOTALL)]
    assert statements


async def test_someone_beyond_the_six_seats_is_not_told_that_they_are_in(club):
    club.stack("KS QS", dealer="10H 9H")
    scene = await club.table(ADA)
    for user in range(11, 17):
        await club.tap(tables.join, user, scene)
    for user, why in [(15, "IN_NEXT_ROUND"), (16, "WAITING_FOR_SEAT")]:
        with refused(why):
            await club.press(user, scene, "hit")


async def test_leaving_everywhere_does_what_leave_does_in_each_server(club):
    club.stack("KS QS", "KD 9D", dealer="10H 9H")
    dealt = await club.table(ADA, BEN, bet=100)
    elsewhere = await club.games.run(tables.open_table, replace(club.caller(ADA, SERVER + 1), channel=7))
    await club.games.run(
        lambda ctx, caller: tables.leave_everywhere(ctx, caller.user), club.caller(ADA, 0), everywhere=True
    )
    scene = await club.look(dealt.table)
    assert (in_turn(scene), scene.table.notes) == (BEN, [Note(ADA, SeatEvent.LEFT)])
    assert (await club.look(elsewhere.table)).table is None
    assert (await club.press(BEN, scene, "stand")).balances == [1_100, 1_000]


@pytest.mark.parametrize("why", ["banned = true", "break_until = 1900000000"])
async def test_a_table_deals_to_nobody_who_may_not_start_and_does_not_say_why(club, query, why):
    scene = await club.tap(tables.join, BEN, await club.run(tables.open_table, ADA))
    query(f'UPDATE players SET {why} WHERE "user" = ?', BEN)
    scene = await club.tap(tables.deal, ADA, scene)
    assert (scene.players, scene.table.notes, joined(scene)) == ([ADA], [], {ADA: 0})
