from datetime import UTC, datetime

from bot.games import boards, solo
from bot.games.clock import DAY, Calendar
from bot.store.queries.boards import Board
from tests.club import ADA, BEN, CLEO

MONDAY = datetime(2027, 1, 18, tzinfo=UTC).timestamp()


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


async def test_last_weeks_streak_is_not_this_weeks_even_before_the_next_hand(club):
    await club.play(ADA, "win win lose win")
    player, week = await club.player(ADA), Calendar().week(club.now)
    assert (player.streak_in(week), player.streak_in(week + 1)) == ((1, 2), (0, 0))


async def test_a_weeks_winner_is_settled_when_it_ends(club):
    async def last_winner():
        winner = (await club.run(boards.highscores, CLEO, Board.WEEK)).last_winner
        return winner and winner.name

    for user, endings in [(ADA, "win win win"), (BEN, "win win"), (CLEO, "win")]:
        await club.play(user, endings)
    await club.ban(ADA)
    club.now += 7 * DAY
    await club.ban(ADA, False)
    assert await last_winner() == "Ben"
    await club.ban(BEN)
    assert await last_winner() is None
    await club.ban(BEN, False)
    assert await last_winner() == "Ben"


async def test_a_forgotten_winner_promotes_nobody(club):
    await club.play(ADA, "win win")
    await club.play(BEN, "win")
    club.now += 7 * DAY
    await club.forget(ADA)
    assert (await club.run(boards.highscores, BEN, Board.WEEK)).last_winner is None
