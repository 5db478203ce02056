import pytest

from bot.games import boards, chips, resets, solo
from bot.games.confirmations import Confirmation
from bot.games.settings import change_settings
from bot.store.queries.boards import Board
from tests.club import ADA, BEN, CLEO, refused


async def test_only_an_admin_changes_or_resets(club):
    for action, *arguments in [
        (change_settings, {}),
        (resets.begin, Board.CHIPS, None, club.question()),
    ]:
        with refused("NEEDS_MANAGE_SERVER"):
            await club.run(action, BEN, *arguments)


async def test_a_reset_of_the_board_zeroes_streaks_and_open_hands_go_on(club):
    for user, server in [(ADA, 100), (BEN, 100), (ADA, 999)]:
        await club.play(user, "win win", server=server)
    club.stack("KS QS", dealer="10H 9H")
    open_hand = await club.run(solo.blackjack, ADA)
    await club.reset(Board.STREAKS, ADA)
    assert (await club.player(BEN)).best == 2
    scene = await club.press(ADA, open_hand, "stand")
    assert (scene.streak, scene.best) == (1, 1)
    await club.reset(Board.STREAKS)
    assert (await club.run(boards.highscores, ADA, Board.STREAKS)).top == []
    assert (await club.player(ADA, 999)).best == 2


async def test_a_reset_of_chips_cancels_the_rounds_that_it_touches(club):
    await club.play(ADA, "win", bet=300)
    await club.play(BEN, "win", bet=200)
    hands = {}
    for user in (ADA, CLEO):
        club.stack("KS QS", dealer="10H 9H")
        hands[user] = await club.run(solo.blackjack, user, 100)
    club.stack("KS QS", "KD QD", dealer="10H 9H")
    dealt = await club.table(ADA, BEN, bet=50)
    await club.reset(Board.CHIPS, ADA)
    table = await club.look(dealt.table)
    assert table.round.view.cancelled
    assert (await club.press(ADA, hands[ADA], "stand")).round.view.cancelled
    assert await club.chips(ADA, BEN, CLEO) == [1_000, 1_200, 900]
    await club.reset(Board.CHIPS)
    assert await club.chips(ADA, BEN, CLEO) == [1_000] * 3
    assert await club.unbalanced() == []


async def test_a_confirmation_resets_once_whatever_was_confirmed_meanwhile(club):
    asked_by = club.question()
    await club.reset(Board.CHIPS, CLEO)
    assert await club.run(resets.begin, ADA, Board.STREAKS, None, asked_by, admin=True) is Confirmation.DONE
    await club.play(BEN, "win")
    assert (
        await club.run(resets.begin, ADA, Board.STREAKS, None, asked_by, admin=True)
        is Confirmation.DONE_BEFORE
    )
    assert (await club.player(BEN)).best == 1


@pytest.mark.parametrize("whom", [BEN, None])
async def test_a_reset_gives_chips_to_someone_who_has_just_been_forgotten(club, whom):
    await club.play(BEN, "lose", bet=1_000)
    await club.forget(BEN)
    club.now += 1
    await club.reset(Board.CHIPS, whom)
    assert (await club.run(chips.statement, BEN, server=999)).chips == 0
    assert (await club.play(BEN, "lose", bet=1_000)).chips == 0
    club.now += 1
    await club.forget(BEN)
    assert (await club.run(chips.statement, BEN)).chips == 0


async def test_a_large_reset_goes_in_steps_and_resets_each_player_once(club, monkeypatch):
    monkeypatch.setattr(resets, "PLAYERS_IN_A_STEP", 2)
    for user in range(1, 6):
        await club.play(user, "win", bet=100)
    club.stack("KS QS", "KD QD", dealer="10H 9H")
    await club.table(1, 5, bet=50)
    await club.run(resets.begin, ADA, Board.CHIPS, None, club.question(), admin=True)
    assert await club.chips(1, 2, 3, 4, 5) == [1_000, 1_000, 1_100, 1_100, 1_100]
    await club.play(1, "win", bet=10)
    assert [await club.games.run_without_caller(resets.step, 100) for _ in range(3)] == [True, True, False]
    assert await club.chips(1, 2, 3, 4, 5) == [1_010, 1_000, 1_000, 1_000, 1_000]
    assert await club.unbalanced() == []


async def test_a_confirmation_that_was_carried_out_is_never_said_to_have_expired(club):
    asked = club.question()
    await club.run(resets.begin, ADA, Board.CHIPS, None, asked, admin=True)
    club.now += 16 * 60
    assert await club.run(resets.begin, ADA, Board.CHIPS, None, asked, admin=True) is Confirmation.DONE_BEFORE
