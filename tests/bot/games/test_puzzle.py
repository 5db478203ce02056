from itertools import permutations

import pytest

from bot.games import boards, practice, puzzle, stats
from bot.games.clock import DAY, HOUR, Calendar
from bot.games.settings import change_settings
from bot.store import open_store
from bot.store.queries.boards import Board
from bot.store.queries.puzzle import Question
from bot.store.queries.servers import DIRECT_MESSAGES
from bot.store.sqlite import file
from rules import Move
from tests.club import ADA, BEN, CLEO, SERVER, refused

# Hit is right. Stand gives up a tenth of a bet, and Double a whole one.
QUESTIONS = [
    Question(f"10♠,{rank}♥,K♦", {Move.HIT: 0.0, Move.STAND: -0.1, Move.DOUBLE: -1.0}) for rank in range(2, 7)
]
PERFECT = "hit hit hit hit hit"


@pytest.fixture
def solve(club):
    async def solve(user, moves="", server=100):
        scene = await club.puzzle(user, QUESTIONS, server)
        for move in moves.split():
            scene = await club.run(
                puzzle.answer, user, scene.day, len(scene.answers), Move(move), server=server
            )
        return scene

    return solve


async def test_a_days_positions_are_stored_once(club, solve):
    day = await club.run(puzzle.open_try, ADA)
    assert (await solve(ADA)).day == day
    await club.run(puzzle.store_questions, BEN, day, QUESTIONS[::-1])
    assert (await solve(BEN)).question == QUESTIONS[0]


async def test_the_first_answer_stands(club, solve):
    answered = await solve(ADA, "stand")
    assert await club.run(puzzle.answer, ADA, answered.day, 0, Move.HIT) == answered
    with refused("ILLEGAL_MOVE"):
        await club.run(puzzle.answer, ADA, answered.day, 3, Move.HIT)
    assert await club.board(Board.PUZZLE) == []


async def test_one_try_counts_once_in_each_server_where_it_is_typed(club, solve):
    await solve(ADA, "hit stand", server=DIRECT_MESSAGES)
    assert (await solve(ADA)).index == 2
    await solve(ADA, "hit hit hit", server=999)
    await solve(ADA)
    assert await club.board(Board.PUZZLE) == await club.board(Board.PUZZLE, 999) == [("Ada", 4)]
    assert await club.board(Board.PUZZLE, 555) == []


async def test_the_board_is_right_answers_then_less_value_given_up(club, solve):
    await solve(ADA, "hit hit hit hit double")
    for user in (BEN, CLEO, *range(10, 15)):
        await solve(user, "stand hit hit hit hit")
    places = [(await club.run(boards.highscores, user, Board.PUZZLE)).own_place for user in (14, ADA)]
    assert places == [1, 8]
    club.now += DAY
    await solve(ADA, "hit")
    assert (await club.board(Board.PUZZLE))[0] == ("Ada", 5)
    club.now += 7 * DAY
    assert await club.board(Board.PUZZLE) == []


async def test_a_try_can_be_finished_for_an_hour_after_midnight_and_counts_for_its_own_week(club, solve):
    monday = Calendar().week_end(Calendar().week(club.now))
    club.now = monday - 1
    old = await solve(ADA, "hit")
    club.now = monday + HOUR - 1
    assert (await solve(ADA)).day == old.day + 1
    await club.run(puzzle.answer, ADA, old.day, 1, Move.HIT)
    assert await club.board(Board.PUZZLE) == []
    club.now += 1
    with refused("TRY_ENDED"):
        await club.run(puzzle.answer, ADA, old.day, 2, Move.HIT)
    club.now = monday - 1
    assert await club.board(Board.PUZZLE) == [("Ada", 2)]


@pytest.mark.parametrize("order", list(permutations(range(3))))
async def test_three_dates_at_once_give_one_try_each_and_a_run_in_any_order(club, solve, order):
    club.now = Calendar().start(Calendar().day(club.now), 10)
    for server, zone in enumerate(["Pacific/Pago_Pago", "UTC", "Pacific/Kiritimati"], 1):
        await club.run(change_settings, ADA, {"timezone": zone}, server=server, admin=True)
    club.now += DAY
    for server in order:
        last = await solve(ADA, PERFECT, server + 1)
    assert last.run == 3
    assert [len((await solve(ADA, server=server)).answers) for server in (1, 2, 3)] == [5, 5, 5]
    club.now += DAY
    assert [len((await solve(ADA, server=server)).answers) for server in (1, 2, 3)] == [5, 5, 0]
    assert (await solve(ADA, PERFECT, 3)).run == 4


async def test_only_three_tries_are_kept(club, solve, query):
    for _ in range(5):
        club.now += DAY
        await solve(ADA)
    assert query("SELECT count(*) FROM puzzle_tries") == [(3,)]
    club.now -= 3 * DAY
    with refused("TRY_ENDED"):
        await solve(ADA)


async def test_the_run_counts_days_in_a_row(club, solve):
    runs = []
    for days in (1, 1, 2):
        club.now += days * DAY
        runs.append((await solve(ADA, PERFECT)).run)
    assert runs == [1, 2, 1]
    for run in (1, 0):
        club.now += DAY
        assert (await club.run(stats.stats, BEN, ADA, "Ada")).puzzle_run == run


async def test_a_finished_try_is_shared_once(club, solve):
    day = (await solve(ADA, "hit stand hit hit")).day
    with refused("TRY_ENDED"):
        await club.run(puzzle.share, ADA, day)
    await solve(ADA, "hit")
    click = club.caller(ADA)
    for _ in range(2):
        assert (await club.games.run(puzzle.share, click, day))[1].marks == [True, False, True, True, True]
    with refused("SHARED_BEFORE"):
        await club.run(puzzle.share, ADA, day)


async def test_forgetting_deletes_the_try_and_the_next_is_not_ranked(club, solve, query):
    await solve(ADA, "stand")
    await club.forget(ADA)
    assert query("SELECT day FROM puzzle_tries") == query("SELECT week FROM week_scores") == []
    scene = await solve(ADA, PERFECT)
    assert not scene.ranked
    with refused("TRY_NOT_RANKED"):
        await club.run(puzzle.share, ADA, scene.day)
    assert await club.board(Board.PUZZLE) == []
    club.now += DAY
    assert (await solve(ADA)).ranked


async def test_a_banned_player_starts_neither(club, solve):
    await club.ban(BEN)
    with refused("BANNED"):
        await solve(BEN)
    with refused("BANNED"):
        await club.run(practice.prepare, BEN)


async def test_a_move_west_does_not_reopen_a_try(club, solve):
    day = (await solve(ADA)).day
    club.now = Calendar().start(day + 1, 2)
    await club.settings(timezone="America/Los_Angeles")
    with refused("TRY_ENDED"):
        await club.run(puzzle.answer, ADA, day, 0, Move.HIT)


async def standings(club, day, server=SERVER):
    """The day's standings, which the week's board must agree with."""
    of_day = await club.games.store.transact(lambda tx: tx.puzzle.day_standings(server, day))
    board = await club.run(boards.highscores, ADA, Board.PUZZLE, server=server)
    assert (board.top, board.more) == of_day
    return [(row.place, row.user, row.score) for row in of_day.top], of_day.more


async def test_a_shared_place_is_listed_by_who_finished_first_and_counts_those_left_out(club, solve):
    for user in range(11, 20):
        day = (await solve(user, "hit hit hit hit")).day
    for user in range(19, 10, -1):
        await solve(user, "hit")
    await solve(ADA, "hit hit hit hit stand")
    assert await standings(club, day) == ([(1, user, 5) for user in range(19, 14, -1)], 4)
    await club.ban(12)
    assert (await standings(club, day))[1] == 3


@pytest.mark.parametrize(("sharing_third", "last", "more"), [(2, 5, 1), (3, 3, 0), (4, 3, 1), (7, 3, 4)])
async def test_only_a_tie_that_the_list_cuts_is_counted(club, solve, sharing_third, last, more):
    for user in (ADA, BEN):
        day = (await solve(user, PERFECT)).day
    for user in range(10, 10 + sharing_third):
        await solve(user, "hit hit hit hit stand")
    for user in (20, 21):
        await solve(user, "hit hit hit hit double")
    top, left_out = await standings(club, day)
    assert ([place for place, _, _ in top], left_out) == ([1, 1, 3, 3, last], more)


async def test_a_try_that_is_brought_to_a_server_later_keeps_the_time_of_its_last_answer(club, solve):
    day = (await solve(CLEO, PERFECT, DIRECT_MESSAGES)).day
    await solve(BEN, PERFECT)
    await solve(CLEO)
    assert await standings(club, day) == ([(1, CLEO, 5), (1, BEN, 5)], 0)


@pytest.mark.parametrize(("hours", "zone"), [(24, "UTC"), (49, "Etc/GMT+12")])
async def test_a_puzzle_seen_before_forgetting_is_unranked_while_it_is_open_anywhere(
    club, solve, query, hours, zone
):
    await club.run(change_settings, ADA, {"timezone": "Pacific/Kiritimati"}, server=1, admin=True)
    await club.run(change_settings, ADA, {"timezone": zone}, server=2, admin=True)
    day = Calendar().day(club.now) + 3
    club.now = Calendar().start(day) - 14 * HOUR
    assert (await solve(ADA, PERFECT, 1)).day == day
    await club.forget(ADA)
    club.now += hours * HOUR
    await club.prune()
    again = await solve(ADA, PERFECT, 2)
    assert (again.day, again.ranked) == (day, False)
    assert (await solve(ADA, server=1)).ranked
    club.now = Calendar().start(day + 1, 13)
    await club.prune()
    assert query("SELECT day FROM forgotten_tries") == []


async def test_forgetting_leaves_a_puzzle_that_was_not_opened_ranked(club, solve):
    await club.play(ADA, "win")
    await club.forget(ADA)
    assert (await solve(ADA)).ranked


async def test_a_board_that_has_closed_gains_nothing_from_a_server_further_west(club, solve):
    await club.run(change_settings, ADA, {"timezone": "Pacific/Pago_Pago"}, server=2, admin=True)
    club.now = Calendar().week_end(Calendar().week(club.now)) + 12 * HOUR
    day = (await solve(ADA, "hit")).day
    club.now = Calendar().start(day + 1, 7) + HOUR / 2
    await solve(ADA, "hit hit hit hit", server=2)
    assert await standings(club, day) == ([(1, ADA, 1)], 0)
    assert await standings(club, day, server=2) == ([(1, ADA, 5)], 0)


async def test_an_upgrade_keeps_the_puzzle_unranked_for_someone_who_has_just_been_forgotten(tmp_path):
    path, day = tmp_path / "old.db", 20_454
    async with file.connect(path) as old:
        await file.migrate(old, up_to=3)
        await old.executemany("INSERT INTO puzzles VALUES (?, '[]')", [(day + n,) for n in range(-2, 3)])
        await old.execute("INSERT INTO forgotten VALUES (x'01', ?)", [Calendar().start(day, 12) + DAY])
        await old.commit()
    async with open_store(path) as store:
        seen = [
            await store.transact(lambda tx, n=n: tx.puzzle.was_forgotten(b"\1", day + n))
            for n in range(-2, 3)
        ]
    assert seen == [False, True, True, True, False]
