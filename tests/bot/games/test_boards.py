from bot.chat.layout.parts import SendAs
from bot.chat.messages.boards import highscores_message
from bot.games import boards, solo, tournament_hands, tournaments
from bot.games.clock import DAY
from bot.store.queries.boards import Board
from tests.club import ADA, BEN, CLEO


async def test_the_board_has_one_row_a_player_and_the_earlier_of_equals_first(club):
    club.stack("KS QS", dealer="10H 9H")
    dealt_first = await club.run(solo.blackjack, ADA)
    await club.play(CLEO, "win lose win")
    await club.press(ADA, dealt_first, "stand")
    await club.play(BEN, "win win draw lose")
    await club.play(4, "lose")
    await club.play(5, "win win win", server=999)
    scores = await club.run(boards.highscores, 4, Board.STREAKS)
    assert scores.top == [(1, BEN, "Ben", 2), (2, CLEO, "Cleo", 1), (3, ADA, "Ada", 1)]
    assert scores.own is None


async def test_a_place_outside_the_five_is_counted_down_to_a_limit(club, monkeypatch):
    places = [(await club.play(user, "win win win")).place for user in range(1, 9)]
    assert places == [1, 2, 3, 4, 5, None, None, None]
    monkeypatch.setattr(boards, "LOWEST_PLACE", 7)
    own = [await club.run(boards.highscores, user, Board.STREAKS) for user in (5, 7, 8)]
    assert [(scores.own and scores.own.score, scores.own_place) for scores in own] == [
        (None, None),
        (3, 7),
        (3, None),
    ]


async def test_the_winners_board_counts_the_winners_that_a_tie_leaves_out(club):
    number = (await club.run(tournaments.start, ADA, tournaments.Terms(), True, admin=True)).tournament.id
    for user in range(1, 6):
        await club.run(tournament_hands.play, user, number)
        club.stack("AS KS", dealer="10H 9H")
        await club.run(tournament_hands.bet, user, number, 0, 100)
    club.now += DAY
    await club.settle()
    board = highscores_message(await club.run(boards.highscores, ADA, Board.WINNERS), ADA, SendAs.NEW)
    _, *named, last = board.parts[0].splitlines()
    assert (len(named), last) == (3, "and 2 more")
