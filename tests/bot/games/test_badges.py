import pytest

from bot.games import badges, clicks, puzzle, solo, tables, tournament_hands, tournaments
from bot.games.clock import DAY, HOUR
from bot.games.tournaments import Terms
from bot.store.queries.boards import Board
from bot.store.queries.puzzle import Question
from bot.store.queries.servers import DIRECT_MESSAGES
from rules import Move
from rules.badges import Badge
from tests.club import ADA, BEN, CLEO, SERVER, refused

QUESTIONS = [Question(f"10♠,{rank}♥,K♦", {Move.HIT: 0.0, Move.STAND: -0.1}) for rank in range(2, 7)]
FIRST_BLACKJACK, FIRST_PUZZLE = Badge("blackjacks", 1), Badge("perfect_puzzles", 1)


async def feats(club, user, server=SERVER):
    return (await club.run(badges.badge_list, user, user, server=server)).feats


async def blackjack(club, user, cards="AH KS"):
    club.stack(cards, dealer="10H 9H")
    return await club.run(solo.blackjack, user)


async def solve(club, user, moves="hit hit hit hit hit", server=SERVER):
    scene = await club.puzzle(user, QUESTIONS, server)
    for move in moves.split():
        scene = await club.run(puzzle.answer, user, scene.day, len(scene.answers), Move(move), server=server)
    return scene


async def test_a_badge_is_earned_and_told_once_however_often_its_click_comes(club):
    assert (await club.play(ADA, "lose " * 9)).badge is None
    club.stack("KS 8S", dealer="10H 9H")
    hand = await club.run(solo.blackjack, ADA)
    delivery = clicks.move, club.caller(ADA), hand.round.number, 0, Move.STAND
    for _ in range(2):
        assert (await club.games.run(*delivery)).badge == Badge("hands", 10)
    assert await feats(club, ADA) == {"hands": 10, "days": 1}
    assert (await club.play(ADA, "lose")).badge is None
    assert (await club.player(ADA)).badge_news == []


async def test_a_hand_tells_its_own_rarest_badge_and_the_others_follow(club):
    await club.play(ADA, "lose " * 9)
    assert (await blackjack(club, ADA, "AS JS")).badge == Badge("ace_and_jack_of_spades", 1)
    club.stack("7S 7D", dealer="10H 9H", then="7C")
    hand = await club.run(solo.blackjack, ADA)
    assert hand.badge is None
    assert (await club.press(ADA, hand, "hit")).badge == Badge("three_sevens", 1)
    later = [(await club.play(ADA, "draw")).badge for _ in range(3)]
    assert later == [Badge("hands", 10), FIRST_BLACKJACK, None]


async def test_a_badge_waits_while_there_is_other_news(club):
    await club.play(ADA, "win win")
    best, ended = await blackjack(club, ADA), await club.play(ADA, "lose")
    assert (best.new_best, best.badge, ended.lost_streak, ended.badge) == (True, None, 3, None)
    assert (await club.play(ADA, "lose")).badge == FIRST_BLACKJACK


async def test_a_split_is_one_hand_played(club):
    club.stack("AS AD", dealer="10H 9H", then="KS KD")
    hand = await club.press(ADA, await club.run(solo.blackjack, ADA, 10), "split")
    assert hand.badge == Badge("splits_won", 1)
    assert await feats(club, ADA) == {"hands": 1, "days": 1, "splits_won": 1}


async def test_days_need_not_be_in_a_row_and_a_puzzle_makes_one(club):
    await club.play(ADA, "lose lose")
    await solve(club, ADA, "stand " * 5)
    club.now += 9 * DAY
    await club.play(ADA, "lose")
    club.now += DAY
    assert (await solve(club, ADA, "stand " * 5)).badge == Badge("days", 3)
    assert (await club.play(ADA, "lose")).badge is None
    assert await feats(club, ADA) == {"hands": 4, "days": 3}


async def test_a_day_is_the_servers_and_a_move_west_counts_none_twice(club):
    await club.settings(timezone="Pacific/Kiritimati")
    await club.play(ADA, "lose")  # At 22:00 there.
    club.now += 3 * HOUR
    await club.play(ADA, "lose")
    await club.settings(timezone="Pacific/Pago_Pago")
    for _ in range(2):
        await club.play(ADA, "lose")
        club.now += DAY
    assert (await feats(club, ADA))["days"] == 2


async def test_badges_belong_to_one_server_and_outlast_its_resets_and_pruning(club):
    await blackjack(club, ADA)
    for board in (Board.STREAKS, Board.CHIPS):
        await club.reset(board)
    club.now += 100 * DAY
    await club.prune()
    assert badges.badge_count(await club.player(ADA)) == 1
    assert await feats(club, ADA, server=999) == {}


async def test_a_table_tells_one_badge_a_round(club):
    club.stack("AH KS", "AD KD", dealer="10H 9H")
    scene = await club.table(ADA, BEN)
    assert scene.badge == (await club.look(scene.table)).badge == (ADA, FIRST_BLACKJACK)
    assert (await club.play(ADA, "lose")).badge is None
    assert (await club.play(BEN, "lose")).badge == FIRST_BLACKJACK


async def test_a_table_keeps_the_badge_of_someone_who_has_left_for_their_next_hand(club):
    club.stack("AH KS", "KD 9D", dealer="10H 9H")
    scene = await club.tap(tables.leave, ADA, await club.table(ADA, BEN))
    assert (await club.press(BEN, scene, "stand")).badge is None
    assert (await club.play(ADA, "lose")).badge == FIRST_BLACKJACK


async def test_a_perfect_puzzle_counts_once_in_each_server_where_it_is_ranked(club):
    opened = await solve(club, ADA, "hit", server=998)
    assert await club.run(puzzle.counts_elsewhere, ADA, opened.day)
    assert not await club.run(puzzle.counts_elsewhere, ADA, opened.day, server=998)
    solved = await solve(club, ADA, "hit hit hit hit")
    assert solved.badge == FIRST_PUZZLE
    assert await club.run(puzzle.answer, ADA, solved.day, 4, Move.HIT) == solved
    assert [(await solve(club, ADA, "", server)).badge for server in (SERVER, 999, 999)] == [
        None,
        FIRST_PUZZLE,
        None,
    ]
    for server in (SERVER, 998, 999):
        assert await feats(club, ADA, server) == {"perfect_puzzles": 1, "days": 1}
    told_later = [(await club.play(ADA, "lose", server=server)).badge for server in (SERVER, 998)]
    assert told_later == [None, FIRST_PUZZLE]


async def test_a_puzzle_tells_no_badge_but_its_own(club):
    await blackjack(club, ADA, "AS JS")
    assert (await solve(club, ADA, "hit hit hit hit stand")).badge is None
    assert "perfect_puzzles" not in await feats(club, ADA)


async def test_an_unranked_puzzle_earns_nothing(club):
    await solve(club, ADA)
    await club.forget(ADA)
    assert (await solve(club, ADA)).badge is None
    assert await feats(club, ADA) == {}


@pytest.fixture
async def tournament(club):
    """Ada has had a blackjack, Ben has a winning hand open, and Cleo has only entered."""
    number = (await club.run(tournaments.start, ADA, Terms(), True, admin=True)).tournament.id
    for user in (ADA, BEN, CLEO):
        await club.run(tournament_hands.play, user, number)
    for user, cards in [(ADA, "AH KS"), (BEN, "KS QS")]:
        club.stack(cards, dealer="10H 9H")
        await club.run(tournament_hands.bet, user, number, 0, 100)
    return number


async def test_a_tournaments_hands_count_once_and_only_at_its_end(club, tournament, monkeypatch):
    monkeypatch.setattr(badges, "ENTRIES_IN_A_STEP", 1)
    assert (await club.play(ADA, "lose")).badge is None
    assert await feats(club, ADA) == {"hands": 1, "days": 1}
    club.now += HOUR
    for _ in range(2):
        await club.posts()
        assert [await feats(club, user) for user in (ADA, BEN, CLEO)] == [
            {"hands": 2, "days": 1, "blackjacks": 1, "tournaments_won": 1},
            {"hands": 1, "days": 1},
            {},
        ]
    later = [(await club.play(ADA, "lose")).badge for _ in range(3)]
    assert later == [Badge("tournaments_won", 1), FIRST_BLACKJACK, None]


async def test_a_tournament_that_is_called_off_counts_its_hands_and_no_win(club, tournament):
    await club.run(tournaments.stop, ADA, tournament, True, admin=True)
    await club.settle()
    assert await feats(club, ADA) == {"hands": 1, "days": 1, "blackjacks": 1}


async def test_nobody_elses_badges_are_shown_in_direct_messages(club):
    with refused("OWN_STATS_ONLY"):
        await club.run(badges.badge_list, ADA, BEN, server=DIRECT_MESSAGES)


@pytest.mark.sqlite_only
async def test_a_hand_that_earns_a_badge_makes_one_query(club):
    await club.play(ADA, "lose")
    club.stack("7S 7D", dealer="KH AH", then="7C")
    hand, statements = await club.run(solo.blackjack, ADA), []
    await club.games.store._database._db.set_trace_callback(statements.append)
    assert (await club.press(ADA, hand, "hit")).badge
    assert sum(statement.split()[0] == "SELECT" for statement in statements) == 1
