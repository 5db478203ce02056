import pytest

from bot.games import admin, boards, chips, clicks, resets, solo, tables
from bot.games.confirmations import Confirmation
from bot.settings import MAX_CHIPS
from bot.store import DIRECT_MESSAGES, Board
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
    position = await club.run(clicks.hint, ADA, scene.round.number, 0)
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
    assert [await club.games.run(chips.daily, command) for _ in range(2)] == [(500, 1_500, midnight)] * 2
    assert await club.run(chips.daily, ADA) == (None, 1_500, midnight)
    club.now = midnight
    assert await club.run(chips.daily, ADA) == (500, 2_000, midnight + 86_400)
    assert (await club.run(chips.daily, ADA, server=DIRECT_MESSAGES)).chips == 1_500


async def test_the_chips_board_ranks_those_who_have_bet(club):
    await club.run(chips.daily, CLEO)
    await club.play(ADA, "lose", bet=10)
    await club.play(BEN, "win", bet=10)
    assert await club.board(Board.CHIPS) == [("Ben", 1_010), ("Ada", 990)]


async def test_a_change_applies_from_the_next_round(club):
    club.stack("KS 8S", dealer="6H AH", then="4D")
    scene = await club.run(solo.blackjack, ADA, 100)
    await club.settings(hit_soft_17=True, surrender=False, hints=False, decks=8, chips=False)
    assert Move.SURRENDER in (await club.run(clicks.hint, ADA, scene.round.number, 0)).moves
    assert (await club.press(ADA, scene, "stand")).chips == 1_100
    for action, *arguments in [(solo.blackjack, 100), (tables.open_table, 100), (chips.daily,)]:
        with refused("CHIPS_OFF"):
            await club.run(action, ADA, *arguments)
    await club.settings(chips=True)
    club.stack("KS 8S", dealer="6H AH", then="4D")
    scene = await club.run(solo.blackjack, ADA, 100)
    assert scene.round.rules.decks == 8
    assert Move.SURRENDER not in scene.round.moves
    with refused("HINTS_OFF"):
        await club.run(clicks.hint, ADA, scene.round.number, 0)
    assert (await club.press(ADA, scene, "stand")).chips == 1_000


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"decks": 3}, "SETTING_OUT_OF_RANGE"),
        ({"min_bet": 20_000}, "LIMITS_CROSSED"),
        ({"max_bet": 0}, "SETTING_OUT_OF_RANGE"),
    ],
)
async def test_a_bad_setting_is_refused_with_its_companions(club, change, why):
    with refused(why):
        await club.settings(hints=False, **change)
    assert (await club.settings()).hints


async def test_only_an_admin_changes_or_resets(club):
    for action, *arguments in [
        (admin.change_settings, {}),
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
    assert [await club.games.run_job(resets.step, 100) for _ in range(3)] == [True, True, False]
    assert await club.chips(1, 2, 3, 4, 5) == [1_010, 1_000, 1_000, 1_000, 1_000]
    assert await club.unbalanced() == []
