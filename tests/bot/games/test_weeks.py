from datetime import UTC, datetime

from bot.games import boards, contests, privacy, solo
from bot.games.clock import DAY, Clock, week_end, week_of
from bot.store import Board
from tests.club import ADA, BEN, CLEO, SERVER, refused

MONDAY = datetime(2027, 1, 18, tzinfo=UTC).timestamp()


def test_a_week_starts_on_monday_at_midnight():
    assert week_of(MONDAY - 1) + 1 == week_of(MONDAY) == week_of(MONDAY + 7 * DAY - 1)
    assert week_end(week_of(MONDAY - 1)) == MONDAY


async def test_nobody_can_save_a_streak_up(club):
    club.now = MONDAY - 1
    await club.play(ADA, "win win win")
    club.stack("KS QS", dealer="10H 9H")
    open_hand = await club.run(solo.blackjack, ADA)
    club.now = MONDAY
    assert await club.board(Board.WEEK) == []
    assert (await club.press(ADA, open_hand, "stand")).streak == 4
    await club.play(BEN, "win draw win lose win")
    await club.play(CLEO, "win win win", bet=10)
    assert await club.board(Board.WEEK) == [("Ben", 2), ("Ada", 1)]
    scores = await club.run(boards.highscores, CLEO, Board.WEEK)
    assert (scores.last_winner.name, scores.last_winner.score) == ("Ada", 3)
    assert scores.week_ends_at == MONDAY + 7 * DAY
    club.now += 14 * DAY
    assert (await club.run(boards.highscores, CLEO, Board.WEEK)).last_winner is None


async def test_a_click_that_is_overtaken_across_midnight_spoils_neither_week(club):
    club.now = MONDAY - 10
    await club.play(ADA, "win win")
    club.now = MONDAY
    await club.play(ADA, "win")
    club.now = MONDAY - 1
    await club.play(ADA, "win")
    assert await club.board(Board.WEEK) == [("Ada", 2)]
    club.now = MONDAY + 1
    await club.play(ADA, "win")
    assert await club.board(Board.WEEK) == [("Ada", 2)]


async def test_only_a_hand_that_reaches_or_climbs_the_five_says_so(club):
    for user in range(10, 15):
        await club.play(user, "win win")
    places = [(await club.play(ADA, "win")).week_place for _ in range(4)]
    assert places == [None, None, 1, None]
    assert (await club.play(14, "win")).week_place == 2
    assert (await club.run(boards.highscores, 13, Board.WEEK)).own_place == 6


async def test_a_reset_clears_this_week_and_leaves_the_last_winner(club):
    await club.play(ADA, "win win")
    club.now += 7 * DAY
    await club.play(ADA, "win win")
    await club.reset(Board.STREAKS)
    assert await club.board(Board.WEEK) == []
    await club.play(ADA, "win")
    assert await club.board(Board.WEEK) == [("Ada", 1)]
    assert (await club.run(boards.highscores, ADA, Board.WEEK)).last_winner.score == 2


async def test_a_prize_is_paid_once_and_adds_to_the_starting_chips(club, query):
    command = club.caller(ADA, admin=True)
    for _ in range(2):
        assert await club.games.run(contests.give, command, BEN, "Ben", 250) == (250, 1_250)
    assert await club.run(contests.give, ADA, BEN, "Ben", -5_000, admin=True) == (-1_250, 0)
    entries = query("SELECT reason, amount FROM ledger ORDER BY event")
    assert entries == [("start", 1_000), ("prize", 250), ("prize", -1_250)]


async def test_only_an_admin_manages(club):
    for action, *arguments in [
        (contests.give, BEN, "Ben", 1),
        (contests.set_banned, ADA, True),
        (contests.announce_in, 5),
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
    assert await club.games.run(contests.set_banned, ban, BEN, True)
    await club.ban(BEN, False)
    assert await club.games.run(contests.set_banned, ban, BEN, True)
    assert (await club.play(BEN, "win")).streak == 1


async def test_one_process_at_a_time_may_post_an_announcement(club):
    week = week_of(club.now)
    await club.run(contests.announce_in, ADA, 5, admin=True)
    await club.play(ADA, "win")
    club.now += 7 * DAY
    first, second = [await club.games.run_job(contests.claim, SERVER, week) for _ in range(2)]
    assert first.top[0].name == "Ada"
    assert second is None
    club.now += contests.RETRY_SECONDS
    assert await club.games.run_job(contests.claim, SERVER, week) == first


async def test_old_weeks_are_pruned(club, query):
    await club.play(ADA, "win")
    for weeks, left in [(privacy.WEEKS_KEPT - 1, 1), (1, 0)]:
        club.now += weeks * 7 * DAY
        await club.prune()
        assert query("SELECT count(*) FROM week_scores") == [(left,)]


async def test_a_start_with_the_clock_a_year_ahead_prunes_nothing(club, query):
    await club.play(ADA, "win")
    await club.prune()
    club.now += 366 * DAY
    await club.prune(confirmed=False)
    assert query("SELECT count(*) FROM rounds") == query("SELECT count(*) FROM week_scores") == [(1,)]


def test_discords_time_corrects_the_hosts_until_that_steps():
    host = [MONDAY + 366 * DAY]
    clock = Clock(lambda: host[0])
    assert not clock.confirmed
    clock.hear(MONDAY)
    assert clock.now() == MONDAY
    assert clock.confirmed
    host[0] += DAY
    assert not clock.confirmed
