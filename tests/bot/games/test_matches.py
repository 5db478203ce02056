import pytest

from bot.chat.messages.matches import score_line
from bot.games import badges, clicks, tables
from bot.store.queries.boards import Board
from rules import Move
from rules.badges import Badge
from tests.club import ADA, BEN, CLEO, ENDINGS, refused


@pytest.fixture
def play(club):
    async def deal(endings, bet=0):
        """Deals to these users. Anybody else who has a bet sits the round out."""
        hands = [
            ENDINGS[ending].replace("S", suit) for ending, suit in zip(endings.values(), "SDC", strict=False)
        ]
        club.stack(*hands, dealer="10H 9H")
        for user in endings:
            scene = await club.run(tables.open_table, user, bet)
        scene = await club.tap(tables.deal, user, scene)
        if scene.table.dealing:
            (scene,) = await club.wait(10)
        assert scene.players == list(endings)
        return scene

    async def play(*rounds, users=(ADA, BEN), bet=0, last_is_open=False):
        """Each round is the users' endings, such as "win lose"."""
        for number, endings in enumerate(rounds, 1):
            scene = await deal(dict(zip(users, endings.split(), strict=True)), bet)
            for user in () if last_is_open and number == len(rounds) else users:
                scene = await club.press(user, scene, "stand")
        return scene

    return play


async def matches_won(club, *users):
    return [badges.matches_won(await club.player(user)) for user in users]


@pytest.mark.parametrize("bet", [0, 10])
async def test_a_match_is_won_by_a_lead_and_the_next_deal_starts_another(club, play, bet):
    level = await play("win win", "win draw", "lose win", "win win", bet=bet)
    assert (level.points, level.match_over) == ([3, 3], False)
    won = await play("lose win", bet=bet)
    assert (won.points, won.match_over) == ([3, 4], True)
    assert await matches_won(club, ADA, BEN) == [0, 1]
    assert (await play("win lose", bet=bet, last_is_open=True)).points == [0, 0]


async def test_the_last_move_delivered_again_wins_no_second_match(club, play):
    scene = await club.press(ADA, await play(*["win lose"] * 3, last_is_open=True), "stand")
    delivery = clicks.move, club.caller(BEN), scene.round.number, scene.round.revision, Move.STAND
    assert await club.games.run(*delivery) == await club.games.run(*delivery)
    assert await matches_won(club, ADA) == [1]


async def test_a_final_score_outlasts_its_players_seats_and_its_table(club, play):
    won = await play("win win", "win lose", "win lose")
    for user in (ADA, BEN):
        scene = await club.tap(tables.leave, user, won)
        assert (scene.points, scene.match_over) == ([3, 1], True)
    assert scene.table is None


async def test_a_latecomer_starts_at_0_and_sitting_out_keeps_points(club, play):
    await play("win win", "lose win", bet=10)
    assert (await play("win", users=[ADA], bet=10)).points == [1]
    assert (await play("lose lose lose", users=(ADA, CLEO, BEN), bet=10)).points == [1, 0, 2]


async def test_a_won_match_also_ends_for_someone_who_sits_out(club, play):
    await play("win lose win", "win lose win", users=(ADA, BEN, CLEO), bet=10)
    assert (await play("win lose", bet=10)).match_over
    assert (await play("lose lose win", users=(ADA, BEN, CLEO), bet=10)).points == [0, 0, 1]


@pytest.mark.parametrize("sat_out", [False, True])
async def test_leaving_loses_points(club, play, sat_out):
    scene = await play("win win", bet=10)
    if sat_out:
        scene = await play("win", users=[ADA], bet=10)
    await club.tap(tables.leave, BEN, scene)
    assert (await play("lose lose", bet=10)).points == [1, 0]


@pytest.mark.parametrize("how", ["leaves", "is banned"])
async def test_someone_who_goes_in_mid_round_scores_nothing_and_denies_no_win(club, play, how):
    scene = await play(*["win win"] * 3, last_is_open=True)
    await (club.tap(tables.leave, BEN, scene) if how == "leaves" else club.ban(BEN))
    scene = await club.press(BEN, await club.press(ADA, scene, "stand"), "stand")
    assert (scene.points, await matches_won(club, ADA, BEN)) == ([3, 0], [1, 0])


async def test_a_hand_that_stands_when_time_runs_out_scores(club, play):
    await club.press(ADA, await play("lose win", last_is_open=True), "stand")
    (scene,) = await club.wait(30)
    assert scene.points == [0, 1]


async def test_a_cancelled_round_scores_nothing(club, play):
    scene = await play("win lose", "win win", bet=10, last_is_open=True)
    await club.reset(Board.CHIPS)
    scene = await club.look(scene.table)
    assert (scene.round.view.cancelled, scene.points) == (True, [1, 0])
    assert (await club.player(ADA)).feats["hands"] == 1


async def test_the_badge_for_a_match_waits_for_the_round_after_its_news(play):
    assert (await play(*["win lose"] * 3)).badge is None
    assert (await play("lose lose")).badge == (ADA, Badge("matches_won", 1))
    assert (await play("lose lose")).badge is None


async def test_a_bet_is_remembered_for_as_long_as_the_table_is_open(club, play):
    await play("draw draw", bet=50)
    scene = await play("draw", "draw", "draw", users=[BEN], bet=600)
    scene = await club.tap(tables.join, ADA, scene)
    assert (scene.table.seat_of(ADA).bet, scene.table.seat_of(BEN).bet) == (50, 600)


async def test_a_table_keeps_nothing_of_a_forgotten_guest(club, play, query):
    await play("win win", bet=10)
    await play("win", "win", users=[ADA], bet=10)
    await club.forget(BEN)
    (table,) = await club.tables()
    assert table.users == {guest.user for guest in table.guests} == {ADA}


async def test_an_invitation_pings_once_and_only_from_a_new_table(club):
    delivery = tables.open_table, club.caller(ADA), None, BEN
    opened = await club.games.run(*delivery)
    assert (opened.pings, [seat.user for seat in opened.table.seats]) == ([BEN], [ADA])
    assert not (await club.games.run(*delivery)).pings
    again = await club.run(tables.open_table, ADA, None, CLEO)
    assert (again.pings, again.invite_unused) == ((), True)
    assert await club.player(BEN) is None


@pytest.mark.parametrize("why", ["banned = true", "break_until = 1900000000"])
async def test_an_invitation_pings_nobody_who_may_not_play(club, query, why):
    await club.play(BEN, "win")
    query(f"UPDATE players SET {why}")
    assert not (await club.run(tables.open_table, ADA, None, BEN)).pings


async def test_a_refused_bet_opens_no_table_and_invites_nobody(club):
    with refused("BET_OVER_BALANCE"):
        await club.run(tables.open_table, ADA, 1_001, BEN)
    assert await club.tables() == []


async def test_a_rival_who_sits_out_keeps_a_level_score_from_winning(club, play):
    await play(*["win win lose"] * 3, users=(ADA, BEN, CLEO), bet=10)
    await play("lose win", users=(ADA, CLEO), bet=10)
    assert await matches_won(club, ADA, BEN, CLEO) == [0, 0, 0]
    await play("win lose", users=(ADA, CLEO), bet=10)
    assert await matches_won(club, ADA, BEN, CLEO) == [1, 0, 0]


async def test_nobody_wins_a_match_by_losing_a_hand_after_their_rival_has_left(club, play):
    await club.tap(tables.leave, BEN, await play(*["win win"] * 3))
    await play("lose win", users=(ADA, CLEO))
    assert await matches_won(club, ADA) == [0]
    assert score_line(["Ada", "Cleo"], [3, 1]) == "Score: Ada 3 · Cleo 1 · first to 4"
    await play("win lose", users=(ADA, CLEO))
    assert await matches_won(club, ADA) == [1]
