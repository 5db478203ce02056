import asyncio

from msgspec.structs import replace

from bot.games import advice, boards, clicks, solo, stats, verify
from bot.store.queries.boards import Board
from bot.store.queries.servers import DIRECT_MESSAGES
from rules import Move, Round
from tests.club import ADA, BEN, NAMES, refused
from tests.hands import cards


def held(scene):
    return scene.round.view.seats[0].hands[0].cards


async def test_walking_away_brings_the_same_hand_back(club):
    club.stack("KS 6S", dealer="10H 9H")
    first = await club.run(solo.blackjack, ADA)
    club.now += 400 * 86_400
    again = await club.run(solo.blackjack, ADA, 100, "lucky")
    assert again.round == first.round
    assert again.bet_unused
    assert again.cut_unused
    assert again.chips is None


async def test_simultaneous_hits_draw_one_card(club):
    club.stack("2S 3S", dealer="10H 9H", then="4D 5D")
    scene = await club.run(solo.blackjack, ADA)
    answers = await asyncio.gather(*(club.press(ADA, scene, "hit") for _ in range(100)))
    assert {held(answer) for answer in answers} == {cards("2S 3S 4D")}


async def test_a_click_on_an_older_round_redraws_the_latest(club):
    club.stack("KS QS", dealer="10H 9H")
    old = await club.run(solo.blackjack, ADA)
    await club.press(ADA, old, "stand")
    club.stack("2S 3S", dealer="10H 9H")
    latest = await club.run(solo.blackjack, ADA)
    assert (await club.press(ADA, old, "hit")).round == latest.round
    assert (await club.run(clicks.hint, ADA, old.round.number, 0)).round == latest.round


async def test_a_repeated_command_or_play_again_deals_once_even_if_the_deal_decides(club):
    for _ in range(3):
        club.stack("AS KS", dealer="10H 9H")
    command = club.caller(ADA)
    first, second = [await club.games.run(solo.blackjack, command) for _ in range(2)]
    assert first.round == second.round
    third, fourth = [await club.run(solo.play_again, ADA, first.round.number) for _ in range(2)]
    assert third.round == fourth.round != first.round
    assert fourth.streak == 2


async def test_a_command_that_brought_a_hand_back_deals_nothing_when_it_is_repeated(club):
    club.stack("KS QS", dealer="10H 9H")
    await club.run(solo.blackjack, ADA)
    command = club.caller(ADA)
    finished = await club.press(ADA, await club.games.run(solo.blackjack, command), "stand")
    assert (await club.games.run(solo.blackjack, command)).round == finished.round


async def test_a_button_of_a_deleted_round_stores_nothing_unless_it_asks_for_a_deal(club, query):
    old = await club.play(ADA, "win")
    await club.forget(ADA)
    number = old.round.number
    for action, *arguments in [
        (advice.review, number),
        (clicks.hint, number, 0),
        (clicks.move, number, 0, Move.HIT),
    ]:
        with refused("HAND_DELETED"):
            await club.run(action, ADA, *arguments)
    assert query("SELECT name FROM players") == []
    scene = await club.run(solo.play_again, ADA, number)
    assert scene.new_message
    assert scene.round.number == number + 1


async def test_play_again_on_an_earlier_hand_deals_once_or_brings_back_the_open_hand(club):
    first, second = await club.play(ADA, "win", bet=20), await club.play(ADA, "lose")
    club.stack("KS QS", dealer="10H 9H")
    third = await club.run(solo.play_again, ADA, first.round.number)
    assert third.round.number == second.round.number + 1
    assert third.round.view.seats[0].staked == 20
    assert (await club.run(solo.play_again, ADA, second.round.number)).round == third.round
    finished = await club.press(ADA, third, "stand")
    assert await club.run(solo.play_again, ADA, first.round.number) == replace(finished, old_button=True)


async def test_an_old_button_says_so_and_a_double_tap_does_not(club):
    club.stack("KS 6S", dealer="10H 9H", then="KD")
    hand = await club.run(solo.blackjack, ADA)
    assert not (await club.press(ADA, hand, "hit")).old_button
    assert not (await club.press(ADA, hand, "hit")).old_button
    assert (await club.press(ADA, hand, "stand")).old_button
    await club.play(ADA, "lose")
    assert (await club.press(ADA, hand, "hit")).old_button


async def test_any_command_updates_a_name_even_if_it_is_refused(club, monkeypatch):
    await club.play(BEN, "win")
    monkeypatch.setitem(NAMES, BEN, "Benjamin")
    with refused("BET_OUTSIDE_LIMITS"):
        await club.run(solo.blackjack, BEN, 1)
    assert await club.board(Board.WEEK) == await club.board(Board.STREAKS) == [("Benjamin", 1)]


async def test_a_button_from_another_server_is_refused(club):
    club.stack("2S 3S", dealer="10H 9H")
    scene = await club.run(solo.blackjack, ADA)
    with refused("OTHER_SERVER"):
        await club.press(ADA, scene, "hit", server=999)
    assert (await club.run(solo.blackjack, ADA)).round == scene.round


async def test_an_illegal_move_with_a_current_revision_is_refused(club):
    club.stack("6S 6H", dealer="10H 9H", then="2C")
    scene = await club.press(ADA, await club.run(solo.blackjack, ADA, 100), "hit")
    assert Move.SPLIT not in scene.round.moves
    with refused("ILLEGAL_MOVE"):
        await club.press(ADA, scene, "split")
    assert await club.chips(ADA) == [900]


async def test_a_finished_round_is_shown_as_stored_whatever_the_engine_becomes(club, monkeypatch):
    finished = await club.play(ADA, "win")
    monkeypatch.setattr(Round, "__init__", None)
    assert (await club.press(ADA, finished, "hit")).round == finished.round


async def test_a_cut_has_a_limit(club):
    with refused("CUT_TOO_LONG", most=100):
        await club.run(solo.blackjack, ADA, None, "x" * 101)


async def test_direct_messages_have_their_own_streak_and_show_no_stranger(club):
    await club.play(ADA, "win win")
    theirs = await club.play(BEN, "win win win", server=DIRECT_MESSAGES)
    assert (await club.play(ADA, "win", server=DIRECT_MESSAGES)).streak == 1
    scores = await club.run(boards.highscores, ADA, Board.STREAKS, server=DIRECT_MESSAGES)
    assert (scores.top, scores.own.score) == (None, 1)
    assert not (await club.run(verify.verify, ADA, theirs.round.number, server=DIRECT_MESSAGES)).finished
    with refused("OWN_STATS_ONLY"):
        await club.run(stats.stats, ADA, BEN, "Ben", server=DIRECT_MESSAGES)


async def test_a_second_tap_that_discord_repeats_much_later_stakes_nothing(club):
    first = await club.play(ADA, "win", bet=10)
    club.stack("KS QS", dealer="10H 9H")
    dealt = await club.run(solo.play_again, ADA, first.round.number)
    second_tap = club.caller(ADA)
    await club.games.run(solo.play_again, second_tap, first.round.number)
    await club.press(ADA, dealt, "stand")
    latest = await club.play(ADA, "win", bet=10)
    assert (await club.games.run(solo.play_again, second_tap, first.round.number)).round == latest.round
    assert await club.chips(ADA) == [1_030]
