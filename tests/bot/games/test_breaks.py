import pytest

from bot.games import (
    breaks,
    chips,
    manage,
    posts,
    practice,
    puzzle,
    server_setup,
    solo,
    tables,
    tournament_hands,
    tournaments,
)
from bot.games.clock import DAY
from bot.store.queries.boards import Board
from bot.store.queries.puzzle import Question
from bot.store.queries.servers import DIRECT_MESSAGES
from rules import Move
from tests.club import ADA, BEN, CLEO, SERVER, refused

QUESTIONS = [Question("10♠,2♥,K♦", {Move.HIT: 0.0, Move.STAND: -0.1})] * 5


@pytest.fixture
def take(club):
    async def take(user, days, click=None):
        click = click or club.caller(user, DIRECT_MESSAGES)
        return await club.games.run(breaks.take, click, days, everywhere=True)

    return take


@pytest.mark.parametrize("server", [SERVER, 999, DIRECT_MESSAGES])
async def test_a_break_holds_in_every_server_whether_or_not_they_have_played_there(club, take, server):
    await club.play(BEN, "win")
    until = await take(BEN, 7)
    club.now += 7 * DAY - 1
    await club.prune()
    for action in (solo.blackjack, tables.open_table, chips.daily, puzzle.open_try, practice.prepare):
        with refused("ON_BREAK", due_at=until):
            await club.run(action, BEN, server=server)
    await club.play(ADA, "win", server=server)
    club.now += 1
    await club.play(BEN, "win", server=server)


async def test_a_break_can_be_made_longer_but_never_shorter(club, take):
    start, click = club.now, club.caller(BEN)
    assert await take(BEN, 7, click) == start + 7 * DAY
    club.now += DAY
    assert [await take(BEN, 1), await take(BEN, 7, click)] == [start + 7 * DAY] * 2
    assert await take(BEN, 30) == await club.run(breaks.ends_at, BEN) == start + 31 * DAY


async def test_a_break_outlasts_forgetting_a_gift_a_reset_and_an_unban_and_then_leaves_no_hash(
    club, take, query
):
    await club.play(BEN, "win")
    until = await take(BEN, 7)
    await club.forget(BEN)
    assert await take(BEN, 1) == until
    await club.run(manage.give, ADA, BEN, "Ben", 5, admin=True)
    for banned in (True, False):
        await club.ban(BEN, banned)
    await club.reset(Board.CHIPS)
    await club.reset(Board.STREAKS)
    with refused("ON_BREAK", due_at=until):
        await club.run(solo.blackjack, BEN)
    club.now = until
    await club.prune()
    assert query("SELECT until FROM breaks") == []


async def test_open_hands_can_be_finished_and_scores_stay(club, take):
    number = (await club.run(tournaments.start, ADA, tournaments.Terms(), True, admin=True)).tournament.id
    await club.run(tournament_hands.play, BEN, number)
    for _ in range(2):
        club.stack("KS QS", dealer="10H 9H")
    in_tournament = await club.run(tournament_hands.bet, BEN, number, 0, 100)
    await club.run(solo.blackjack, BEN)
    await take(BEN, 1)
    await take(CLEO, 1)
    finished = await club.press(BEN, await club.run(solo.blackjack, BEN), "stand")
    assert (finished.streak, finished.tip) == (1, None)
    assert (await club.press(BEN, in_tournament, "stand")).entry.stack == 1_100
    assert await club.board(Board.STREAKS) == [("Ben", 1)]
    with refused("ON_BREAK"):
        await club.run(tournament_hands.bet, BEN, number, 1, 100)
    with refused("ON_BREAK"):
        await club.run(tournament_hands.play, CLEO, number)


async def test_an_open_try_at_the_puzzle_goes_no_further(club, take):
    day = (await club.puzzle(BEN, QUESTIONS)).day
    await club.run(puzzle.answer, BEN, day, 0, Move.HIT)
    await take(BEN, 1)
    for action, *arguments in [(puzzle.next_question,), (puzzle.answer, 1, Move.HIT), (puzzle.share,)]:
        with refused("ON_BREAK"):
            await club.run(action, BEN, day, *arguments)
    assert await club.board(Board.PUZZLE) == [("Ben", 1)]


async def test_a_break_frees_a_seat_as_leave_does_and_the_table_plays_on(club, take):
    club.stack("KS QS", "KD 8D", dealer="10H 9H")
    scene = await club.table(BEN, ADA, bet=10)
    await take(BEN, 1)
    scene = await club.look(scene.table)
    assert [(note.user, note.event) for note in scene.table.notes] == [(BEN, "left")]
    scene = await club.press(ADA, scene, "stand")
    assert await club.chips(BEN, ADA) == [1_010, 990]
    with refused("ON_BREAK"):
        await club.tap(tables.join, BEN, scene)
    await club.tap(tables.join, ADA, scene)
    assert list((await club.tap(tables.deal, ADA, scene)).players) == [ADA]


async def test_a_seat_for_fun_is_not_dealt_to_again(club, take):
    club.stack("AS KS", "AD KD", dealer="10H 9H")
    scene = await club.table(BEN, ADA)
    await take(BEN, 1)
    assert list((await club.tap(tables.deal, ADA, scene)).players) == [ADA]


async def test_an_invitation_does_not_ping_someone_on_a_break(club, take):
    await take(BEN, 1)
    for invited, pinged in [(BEN, []), (CLEO, [CLEO])]:
        scene = await club.run(tables.open_table, ADA, None, invited)
        assert list(scene.pings) == pinged
        await club.tap(tables.leave, ADA, scene)


async def test_no_post_pings_someone_on_a_break_though_it_names_them(club, take):
    await club.run(server_setup.set_up_here, ADA, club.question().interaction, admin=True)
    number = (await club.run(tournaments.start, ADA, tournaments.Terms(), True, admin=True)).tournament.id
    await club.play(BEN, "win")
    for user in (BEN, CLEO):
        await club.run(puzzle.answer, user, (await club.puzzle(user, QUESTIONS)).day, 0, Move.HIT)
        await club.run(tournament_hands.play, user, number)
        club.stack("AS KS", dealer="10H 9H")
        await club.run(tournament_hands.bet, user, number, 0, 100)
    await take(BEN, 7)
    club.now += 4 * DAY
    await club.settle()
    pings = {}
    while isinstance(post := await club.games.run_without_caller(posts.claim, SERVER), posts.Post):
        await club.games.run_without_caller(posts.finish, post, None)
        pings[post.name.split()[0]] = list(post.pings)
        assert "Ben" in str(post.news)
    assert pings == {"result": [CLEO], "day": [], "week": [CLEO]}
