import asyncio

import pytest
from msgspec.structs import replace

from bot.chat.art.cards import TEXT
from bot.chat.layout.parts import MAX_TEXT, SendAs, as_typed, length
from bot.chat.messages.tournaments import admin_message, private_message
from bot.games import advice, boards, solo, stats, tournament_hands, tournament_scene, tournaments, verify
from bot.games.clock import DAY, HOUR
from bot.games.context import ChatKind
from bot.games.tournaments import Terms
from bot.store.queries.boards import Board
from tests.club import ADA, BEN, CLEO, ENDINGS, SERVER, refused


@pytest.fixture
def start(club):
    async def start(**terms):
        return (await club.run(tournaments.start, ADA, Terms(**terms), True, admin=True)).tournament.id

    return start


@pytest.fixture
def play(club):
    async def play(number, user, endings, bet=100):
        """Plays hands that end as told. One that is "open" is left so."""
        scene = await club.run(tournament_hands.play, user, number)
        for ending in endings.split():
            club.stack(ENDINGS.get(ending, "KS QS"), dealer="10H 9H")
            scene = await club.run(tournament_hands.bet, user, number, scene.entry.hands, bet)
            if ending != "open":
                scene = await club.press(user, scene, "stand")
        return scene

    return play


async def result(club):
    club.now += HOUR
    (scene,) = await club.posts()
    return [(row.place, row.name, row.score) for row in scene.top]


async def winners(club):
    return [winner.name for winner in (await club.run(boards.highscores, ADA, Board.WINNERS)).winners]


async def test_equal_stacks_share_a_place_and_the_prize_is_paid_once(club, start, play):
    number = await start(prize=101)
    for user, endings in [(ADA, "win"), (BEN, "open"), (CLEO, "lose"), (4, "")]:
        await play(number, user, endings)
    assert await result(club) == [(1, "Ada", 1_100), (1, "Ben", 1_100), (3, "Cleo", 900)]
    assert await club.posts() == []
    assert await club.chips(ADA, BEN, CLEO) == [1_050, 1_050, None]
    assert await club.unbalanced() == []


async def test_many_open_hands_and_winners_are_settled_in_small_steps(club, start, play, monkeypatch):
    monkeypatch.setattr(tournaments, "ENTRIES_IN_A_STEP", 2)
    number = await start(prize=50)
    for user in range(1, 6):
        await play(number, user, "open")
    club.now += HOUR
    assert await club.settle() == 3 + 1 + 3 + 1 + 1
    assert await club.chips(*range(1, 6)) == [1_010] * 5


async def test_a_second_tap_or_delivery_starts_enters_and_bets_once(club, play, query):
    command = club.caller(ADA, admin=True)
    first, again = [await club.games.run(tournaments.start, command, Terms(), True) for _ in range(2)]
    assert first == again
    number = first.tournament.id
    await asyncio.gather(*(play(number, BEN, "") for _ in range(2)))
    club.stack("AS KS", dealer="10H 9H")
    scenes = await asyncio.gather(*(club.run(tournament_hands.bet, BEN, number, 0, 100) for _ in range(2)))
    assert scenes[0] == scenes[1]
    assert query("SELECT stack, hands FROM entries") == [(1_150, 1)]
    await play(number, BEN, "lose")
    assert (await club.run(tournament_hands.bet, BEN, number, 0, 100)).old_button


async def test_an_entry_is_done_after_its_last_hand_or_when_it_cannot_pay(club, start, play):
    number = await start(hands=3)
    assert [(await play(number, ADA, "draw")).entry.done for _ in range(3)] == [False, False, True]
    assert (await play(number, BEN, "lose lose", bet=500)).entry.done
    assert (await club.run(tournament_hands.bet, ADA, number, 3, 10)).entry.hands == 3


async def test_it_keeps_the_rules_of_its_start_and_needs_chips_only_for_a_prize(club, start, play):
    await club.settings(decks=4, chips=False, min_bet=1_000, hints=False)
    with refused("PRIZE_NEEDS_CHIPS"):
        await start(prize=1)
    number = await start()
    await club.settings(decks=8)
    hand = (await play(number, ADA, "open", bet=10)).round
    assert (hand.rules.decks, hand.hints) == (4, False)


async def test_it_does_not_start_where_its_result_cannot_be_posted(club):
    with refused("CANNOT_POST"):
        await club.run(tournaments.start, ADA, Terms(), False, admin=True)
    with refused("NEEDS_MANAGE_SERVER"):
        await club.run(tournaments.start, ADA, Terms(), True)
    with refused("TOURNAMENTS_NEED_SERVER"):
        await club.games.run(tournaments.current, club.caller(ADA, chat=ChatKind.GROUP_CHAT))


async def test_a_server_has_one_at_a_time_and_everyone_as_its_role_means_everyone(club, start, play):
    number = await start(role=SERVER)
    assert await start(hands=50) == number
    await play(number, BEN, "win")
    with refused("OTHER_SERVER"):
        await club.run(tournament_hands.play, BEN, number, server=999)
    await result(club)
    assert await start() != number


async def test_its_hands_touch_nothing_else_and_no_reset_touches_them(club, start, play):
    await club.play(ADA, "win")
    club.stack("KS 5S", dealer="10H 9H")
    own_hand = await club.run(solo.blackjack, ADA, 50)
    before, number = await club.run(stats.stats, ADA, ADA, "Ada"), await start()
    scene = await play(number, ADA, "lose open")
    assert await club.run(stats.stats, ADA, ADA, "Ada") == before
    assert (await club.run(solo.blackjack, ADA)).round == own_hand.round
    for board in (Board.CHIPS, Board.STREAKS):
        await club.reset(board)
    assert (await club.press(ADA, scene, "stand")).entry.stack == 1_000


async def test_until_the_end_nobody_else_can_see_or_play_a_hand(club, start, play):
    number = await start()
    finished = (await play(number, BEN, "win")).round.number
    scene = await play(number, BEN, "open")
    own = await club.run(verify.verify, BEN)
    assert (own.finished.id, list(own.open_seals)) == (finished, [scene.round.number])
    for hand in (finished, scene.round.number):
        proof = await club.run(verify.verify, ADA, hand, admin=True)
        assert (proof.finished, proof.open_seals) == (None, {})
    with refused("NOT_YOUR_HAND"):
        await club.press(ADA, scene, "hit")
    with refused("NOT_YOURS_TO_REVIEW"):
        await club.run(advice.review, ADA, finished)
    seen = await club.run(tournaments.current, ADA, admin=True)
    assert (seen.top, seen.viewer.entry) == ([], None)
    await result(club)
    assert (await club.run(verify.verify, ADA, finished)).finished


async def test_a_banned_entry_is_hidden_and_cannot_win(club, start, play):
    number = await start(prize=10)
    await play(number, BEN, "win win")
    await play(number, CLEO, "win")
    await club.ban(BEN)
    assert (await club.run(tournaments.current, ADA)).entrants == [("Cleo", False)]
    with refused("BANNED"):
        await play(number, BEN, "win")
    assert await result(club) == [(1, "Cleo", 1_100)]
    await club.ban(BEN, False)
    assert await winners(club) == ["Cleo"]


async def test_a_later_ban_or_forgetme_hides_a_winner_and_promotes_nobody(club, start, play):
    number = await start()
    await play(number, BEN, "win")
    await play(number, CLEO, "draw")
    await result(club)
    for hide, shown in [(club.ban(BEN), []), (club.ban(BEN, False), ["Ben"]), (club.forget(BEN), [])]:
        await hide
        assert await winners(club) == shown
    assert [row[:3] for row in (await club.run(tournaments.current, CLEO)).top] == [(2, CLEO, "Cleo")]


async def test_forgetme_gives_no_second_entry_and_its_hash_goes_at_the_end(club, start, play, query):
    number = await start()
    await play(number, BEN, "lose open")
    await club.forget(BEN)
    assert query("SELECT stack FROM entries") == query("SELECT id FROM rounds") == []
    with refused("ENTERED_BEFORE"):
        await play(number, BEN, "")
    club.now += HOUR
    assert await club.posts() == query("SELECT tournament FROM forgotten_entries") == []


async def test_calling_it_off_closes_its_hands_and_names_no_winner(club, start, play, query):
    number = await start(prize=10)
    await play(number, BEN, "win open")
    await club.run(tournaments.stop, ADA, number, True, admin=True)
    with refused("TOURNAMENT_OVER"):
        await club.run(tournaments.stop, ADA, number, False, admin=True)
    assert (
        await club.posts() == await winners(club) == query("SELECT id FROM rounds WHERE result IS NULL") == []
    )
    assert await club.chips(BEN) == [None]


async def test_the_latest_ten_winners_are_listed_and_every_win_outlasts_pruning(club, start, play, query):
    for winner in (CLEO, *[BEN] * 10):
        number = await start()
        await play(number, winner, "win")
        await play(number, ADA, "lose")
        await club.run(tournaments.stop, ADA, number, False, admin=True)
        await club.posts()
    club.now += 91 * DAY
    await club.prune()
    assert await winners(club) == ["Ben"] * 10
    assert (await club.run(stats.stats, ADA, CLEO, "Cleo")).tournaments_won == 1
    assert query('SELECT DISTINCT "user" FROM entries ORDER BY 1') == [(BEN,), (CLEO,)]
    assert query("SELECT DISTINCT ended_by FROM tournaments") == [(None,)]


@pytest.mark.parametrize("change", ["ban", "forget"])
async def test_a_ban_or_forgetme_just_after_the_end_promotes_nobody(club, start, play, change):
    number = await start(prize=500)
    await play(number, BEN, "open")
    await play(number, CLEO, "lose")
    club.now += HOUR
    await getattr(club, change)(BEN)
    assert await result(club) == [(2, "Cleo", 900)]
    assert await club.chips(CLEO) == [None]


async def test_a_great_tie_pushes_no_other_tournament_off_the_board(club, start, play):
    for players in ([BEN], range(10, 15)):
        number = await start()
        for user in players:
            await play(number, user, "win")
        await result(club)
    assert await winners(club) == ["Player 10", "Player 11", "Player 12", "Ben"]


async def test_equals_go_by_who_finished_first_and_a_cut_tie_is_counted(club, start, play, monkeypatch):
    monkeypatch.setattr(tournament_scene, "MOST_IN_RESULT", 2)
    number = await start()
    for user in (CLEO, BEN, ADA):
        await play(number, user, "win")
    club.now += HOUR
    (scene,) = await club.posts()
    assert (scene.winners, scene.more) == ([CLEO, BEN], 1)


async def test_an_admins_list_of_many_long_names_fits_and_counts_the_rest(club, start):
    number = await start()
    for user in range(10, 70):
        await club.games.run(tournament_hands.play, replace(club.caller(user), name="*" * 32), number)
    text = admin_message(await club.run(tournaments.start, ADA, Terms(), True, admin=True), []).parts[0]
    assert length(text) <= MAX_TEXT
    assert f"and {60 - text.count(as_typed('*' * 32))} more" in text


async def test_someone_whose_entry_was_pruned_is_not_told_that_they_did_not_enter(club, start, play):
    number = await start()
    await play(number, BEN, "win")
    await play(number, CLEO, "lose")
    await result(club)
    club.now += 91 * DAY
    await club.prune()
    message = private_message(await club.run(tournaments.current, CLEO), TEXT, SendAs.PRIVATE)
    assert message.parts[0].startswith("### 🏆 The tournament's result")
