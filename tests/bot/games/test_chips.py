import pytest

from bot.games import chips, clicks, manage, solo, stats
from bot.games.clock import DAY
from bot.settings import MAX_CHIPS
from bot.store.queries.boards import Board
from bot.store.queries.servers import DIRECT_MESSAGES
from rules import Move
from tests.club import ADA, BEN, CLEO, refused


@pytest.mark.parametrize(
    ("bet", "why"),
    [*((bet, "BET_OUTSIDE_LIMITS") for bet in (0, -1, 9, 10_001)), (1_001, "BET_OVER_BALANCE")],
)
async def test_a_bad_bet_is_refused_before_the_deal(club, query, bet, why):
    with refused(why, bet=bet):
        await club.run(solo.blackjack, ADA, bet)
    assert query("SELECT count(*) FROM rounds") == query("SELECT count(*) FROM ledger") == [(0,)]


@pytest.mark.parametrize(("ending", "balance"), [("lose", 0), ("draw", 1_000), ("win", 2_000)])
async def test_betting_everything(club, ending, balance):
    scene = await club.play(ADA, ending, bet=1_000)
    assert (scene.chips, scene.streak) == (balance, 0)


async def test_a_win_stops_at_the_largest_balance(club):
    await club.settings(starting_chips=MAX_CHIPS - 5)
    scene = await club.play(ADA, "win", bet=100)
    assert scene.round.view.over
    assert scene.chips == MAX_CHIPS
    assert scene.round.view.seats[0].payout == 105
    assert await club.unbalanced() == []


async def test_every_stake_leaves_the_balance_when_it_is_placed(club, query):
    club.stack("8S 8H", dealer="AD 7D", then="3C KC 9C")
    scene = await club.run(solo.blackjack, ADA, 100)
    balances = [scene.chips]
    for move in ("insure", "split", "double", "stand"):
        scene = await club.press(ADA, scene, move)
        balances.append(scene.chips)
    assert balances == [900, 850, 750, 650, 1_150]
    assert query("SELECT reason, amount FROM ledger ORDER BY event") == [
        ("start", 1_000),
        ("bet", -100),
        ("insure", -50),
        ("split", -100),
        ("double", -100),
        ("payout", 500),
    ]


async def test_what_cannot_be_paid_for_is_not_offered_hinted_or_accepted(club):
    club.stack("5S 6S", dealer="6H 9H")
    scene = await club.run(solo.blackjack, ADA, 600)
    position = (await club.run(clicks.hint, ADA, scene.round.number, 0)).position
    assert scene.round.moves == position.moves == (Move.HIT, Move.STAND, Move.SURRENDER)
    with refused("MOVE_TOO_DEAR", cost=600):
        await club.press(ADA, scene, "double")


async def test_play_again_repeats_the_bet_for_its_player_only(club):
    finished = await club.play(ADA, "lose", bet=600)
    with refused("BET_OVER_BALANCE", chips=400):
        await club.run(solo.play_again, ADA, finished.round.number)
    assert (await club.run(solo.play_again, BEN, finished.round.number)).round.bets == [0]
    await club.run(chips.daily, ADA)
    assert (await club.run(solo.play_again, ADA, finished.round.number)).round.bets == [600]


async def test_daily_comes_once_a_utc_day(club):
    midnight = 20_000 * 86_400
    club.now = midnight - 1
    command = club.caller(ADA)
    assert [await club.games.run(chips.daily, command) for _ in range(2)] == [(500, 1_500, midnight, 10)] * 2
    assert await club.run(chips.daily, ADA) == (None, 1_500, midnight, 10)
    club.now = midnight
    assert await club.run(chips.daily, ADA) == (500, 2_000, midnight + 86_400, 10)
    assert (await club.run(chips.daily, ADA, server=DIRECT_MESSAGES)).chips == 1_500


async def test_the_chips_board_ranks_those_who_have_bet(club):
    await club.run(chips.daily, CLEO)
    await club.play(ADA, "lose", bet=10)
    await club.play(BEN, "win", bet=10)
    assert await club.board(Board.CHIPS) == [("Ben", 1_010), ("Ada", 990)]


async def test_a_day_stored_by_a_clock_that_was_ahead_does_not_hold_up_daily(club, query):
    await club.run(chips.daily, ADA)
    query("UPDATE players SET daily_day = daily_day + 366")
    assert (await club.run(chips.statement, ADA)).refill.due
    assert [(await club.run(chips.daily, ADA)).given for _ in range(2)] == [500, None]


async def test_a_command_that_is_overtaken_across_midnight_gives_no_second_daily(club):
    await club.run(chips.daily, ADA)
    late = club.caller(ADA)
    club.now += 86_400
    await club.run(chips.daily, ADA)
    assert (await club.games.run(chips.daily, late)).chips == 2_000


@pytest.fixture
async def gifted(club):
    """Ben has used /forgetme, and has since been given 50 chips."""
    await club.play(BEN, "lose", bet=1_000)
    await club.forget(BEN)
    assert (await club.run(manage.give, ADA, BEN, "Ben", 50, admin=True)).chips == 50


async def test_a_gift_after_forgetme_comes_on_top_of_the_next_days_starting_chips(club, gifted):
    assert (await club.play(BEN, "lose", bet=45)).chips == 5
    club.now += DAY
    assert (await club.run(chips.statement, BEN)).chips == 1_005
    assert (await club.run(stats.stats, ADA, BEN, "Ben")).chips == 1_005
    assert (await club.play(BEN, "lose lose", bet=500)).chips == 5
    assert await club.unbalanced() == []


async def test_a_reset_of_chips_takes_the_place_of_those_that_forgetme_held_back(club, gifted):
    await club.reset(Board.CHIPS)
    club.now += DAY
    assert (await club.run(chips.statement, BEN)).chips == 1_000
