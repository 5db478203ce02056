from bot.games import announcements, boards, manage, solo
from bot.games.clock import DAY
from bot.store.queries.boards import Board
from tests.club import ADA, BEN, CLEO, refused


async def test_a_prize_is_paid_once_and_adds_to_the_starting_chips(club, query):
    command = club.caller(ADA, admin=True)
    for _ in range(2):
        assert (await club.games.run(manage.give, command, BEN, "Ben", 250))[:2] == (250, 1_250)
    assert (await club.run(manage.give, ADA, BEN, "Ben", -5_000, admin=True))[:2] == (-1_250, 0)
    entries = query("SELECT reason, amount FROM ledger ORDER BY event")
    assert entries == [("start", 1_000), ("prize", 250), ("prize", -1_250)]


async def test_only_an_admin_manages(club):
    for action, *arguments in [
        (manage.give, BEN, "Ben", 1),
        (manage.set_banned, ADA, True),
        (announcements.announce_in, 5, None),
    ]:
        with refused("NEEDS_MANAGE_SERVER"):
            await club.run(action, BEN, *arguments)


async def test_a_banned_player_is_on_no_board_and_may_only_finish_a_hand(club):
    await club.play(BEN, "win", bet=10)
    await club.play(BEN, "win")
    club.stack("KS QS", dealer="10H 9H")
    await club.run(solo.blackjack, BEN)
    await club.ban(BEN)
    finished = await club.press(BEN, await club.run(solo.blackjack, BEN), "stand")
    assert (finished.streak, finished.place, finished.week_place) == (2, None, None)
    for board in Board:
        scores = await club.run(boards.highscores, BEN, board)
        assert (scores.top, scores.own) == ([], None)
    with refused("BANNED"):
        await club.run(solo.play_again, BEN, finished.round.number)
    assert (await club.play(BEN, "win", server=999)).streak == 1
    await club.ban(BEN, False)
    assert await club.board(Board.WEEK) == await club.board(Board.STREAKS) == [("Ben", 2)]


async def test_a_ban_outlasts_forgetme_and_needs_no_record(club):
    await club.play(BEN, "win")
    for user in (BEN, CLEO):
        await club.ban(user)
        await club.forget(user)
        club.now += 400 * DAY
        await club.prune()
        with refused("BANNED"):
            await club.run(solo.blackjack, user)


async def test_a_late_copy_of_a_ban_does_not_undo_its_unban(club):
    ban = club.caller(ADA, admin=True)
    assert await club.games.run(manage.set_banned, ban, BEN, True)
    await club.ban(BEN, False)
    assert await club.games.run(manage.set_banned, ban, BEN, True)
    assert (await club.play(BEN, "win")).streak == 1


async def test_taking_chips_from_someone_with_none_changes_nothing(club, query):
    await club.run(manage.give, ADA, BEN, "Ben", 50, admin=True)
    await club.forget(BEN)
    assert (await club.run(manage.give, ADA, BEN, "Ben", -50, admin=True)).amount == 0
    assert query("SELECT chips FROM players WHERE chips IS NOT NULL") == []
