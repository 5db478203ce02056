"""A restore must not change the past, whichever database it goes into."""

import shutil
import sqlite3
import time
from contextlib import asynccontextmanager, closing

import pytest

from bot.backups.restoring import restore
from bot.errors import Problem
from bot.games import (
    breaks,
    restores,
    server_setup,
    solo,
    tables,
    tournament_hands,
    tournaments,
    weekly_tournaments,
)
from bot.games.announcements import WeekWinners
from bot.games.clock import DAY, HOUR
from bot.games.forget import forget_server
from bot.store import DatabaseUnavailable, back_up, open_store
from bot.store.backups import journal
from bot.store.queries import restoring as queries
from bot.store.queries.tournaments import TournamentState
from tests.club import ADA, BEN, CLEO, SERVER, refused


@pytest.fixture(params=["to sqlite", pytest.param("to postgres", marks=pytest.mark.postgres)])
def restored(request, host, tmp_path, monkeypatch):
    """Restores the newest backup into a new database, and plays on there. `host.report` is its report."""
    monkeypatch.setattr(restores, "STEP", 1)
    monkeypatch.setattr(queries, "IDS_IN_A_PAGE", 1)
    target = request.getfixturevalue("empty_url") if request.param == "to postgres" else tmp_path / "new.db"

    @asynccontextmanager
    async def restored(move=False):
        host.report = " ".join((await restore(max(host.folder.files()), target, move=move)).report())
        async with open_store(target) as store:
            host.club.use(store)
            yield host.club
            assert await host.club.unbalanced() == []

    return restored


async def set_up(club):
    await club.run(server_setup.set_up_here, ADA, next(club.interactions), admin=True)


async def enter(club, tournament, user, cards):
    await club.run(tournament_hands.play, user, tournament)
    club.stack(cards, dealer="10H 9H")
    return await club.run(tournament_hands.bet, user, tournament, 0, 100)


async def start_tournament(club):
    started = await club.run(tournaments.start, ADA, tournaments.Terms(prize=500), True, admin=True)
    return started.tournament.id


async def latest_tournament(club):
    return await club.games.store.transact(lambda tx: tx.tournaments.latest(SERVER))


async def test_open_rounds_are_cancelled_and_no_streak_or_total_changes(host, restored):
    async with host.running() as club:
        await club.play(ADA, "win win")
        club.stack("KS 5S", dealer="10H 9H")
        classic = await club.run(solo.blackjack, ADA)
        club.stack("8S 8D", dealer="10H 9H", then="2S 3S")
        split = await club.press(BEN, await club.run(solo.blackjack, BEN, 100), "split")
        club.stack("KS QS", "KD 5D", dealer="10H 9H")
        table = await club.table(BEN, CLEO, bet=50)
        before = [await club.player(user) for user in (ADA, BEN, CLEO)]
        await host.look_after()
    async with restored() as club:
        assert (await club.press(ADA, classic, "stand")).round.view.cancelled
        assert (await club.press(BEN, split, "hit")).round.view.cancelled
        shown = await club.press(BEN, table, "stand")
        assert (shown.table, shown.round.view.cancelled) == (None, True)
        assert await club.chips(BEN, CLEO) == [1_000, 1_000]
        for earlier in before:
            player = await club.player(earlier.user)
            assert (player.streak, player.best, player.feats) == (earlier.streak, earlier.best, earlier.feats)
        assert (await club.play(ADA, "win")).streak == 3
    assert "stakes returned: 3. Tables closed: 1." in host.report


async def test_a_refund_is_not_dated_before_its_bet_even_with_no_finished_round(host, query_on):
    async with host.running() as club:
        club.stack("KS 5S", dealer="10H 9H")
        await club.run(solo.blackjack, ADA, 100)
        query_on(host.database, "DELETE FROM receipts")
        await host.look_after()
    host.lose_database()
    await host.restore()
    assert query_on(host.database, "SELECT at FROM ledger WHERE reason = 'refund'") == [(club.now,)]


async def test_a_match_that_was_won_after_the_backup_gets_no_second_winner(host, restored):
    async with host.running() as club:
        scene = await club.run(tables.open_table, ADA)
        await club.tap(tables.join, BEN, scene)
        for _ in range(2):
            club.stack("AS KS", "KD 5D", dealer="10H 9H")
            scene = await club.press(BEN, await club.tap(tables.deal, ADA, scene), "stand")
        assert scene.table.guest(ADA).points == 2
        await host.look_after()
    async with restored() as club:
        club.stack("AS KS", "KD 5D", dealer="10H 9H")
        scene = await club.press(BEN, await club.table(ADA, BEN), "stand")
        assert scene.table.guest(ADA).points == 1


async def test_a_tournament_that_has_ended_since_gets_no_second_result_and_nobody_comes_back(host, restored):
    async with host.running() as club:
        await set_up(club)
        await club.play(CLEO, "win win win")
        tournament = await start_tournament(club)
        await enter(club, tournament, ADA, "AS KS")
        hand = await enter(club, tournament, BEN, "5S 6S")
        await host.look_after()
        club.now += HOUR
        assert len(await club.posts()) == 1
        await club.forget(CLEO)
    async with restored() as club:
        assert await club.posts() == []
        assert (await latest_tournament(club)).state is TournamentState.CALLED_OFF
        assert not (await club.press(BEN, hand, "hit")).is_open
        assert [await club.player(CLEO), (await club.player(ADA)).chips] == [None, None]
        await club.play(BEN, "win")
        club.now += 7 * DAY + HOUR
        (week,) = await club.posts()
        assert ([row.name for row in week.streaks], week.tournament_winners) == (["Ben"], [])
    assert "Tournaments called off: 1. Users forgotten again: 1." in host.report


@pytest.mark.parametrize("steps", [1, 2, 99])
async def test_a_tournament_that_has_its_places_is_paid_once_and_not_posted(host, restored, steps):
    async with host.running() as club:
        await enter(club, await start_tournament(club), ADA, "AS KS")
        club.now += HOUR
        for _ in range(steps):
            await club.games.run_without_caller(tournaments.settle_step, SERVER, server=SERVER)
        await host.look_after()
    async with restored() as club:
        assert (await latest_tournament(club)).state is TournamentState.ENDED
        assert (await club.chips(ADA), await club.posts()) == ([1_500], [])
    assert "Tournaments finished without a post: 1." in host.report


@pytest.mark.parametrize("move", [False, True])
@pytest.mark.parametrize("hosts_clock", [0, -365 * DAY, 365 * DAY])
async def test_what_fell_due_is_posted_only_after_a_move_and_later_posts_come(
    host, restored, move, hosts_clock, monkeypatch
):
    async with host.running() as club:
        await set_up(club)
        await club.play(ADA, "win")
        await club.posts()
        await host.look_after()
    club.now += 7 * DAY + 2 * HOUR
    monkeypatch.setattr(time, "time", lambda: club.now + hosts_clock)
    async with restored(move) as club:
        assert [type(news) for news in await club.posts()] == [WeekWinners] * move
        await club.play(BEN, "win")
        club.now += 7 * DAY
        (week,) = await club.posts()
        assert [row.name for row in week.streaks] == ["Ben"]


@pytest.mark.parametrize("started_before_the_backup", [False, True])
async def test_the_weekly_tournament_does_not_open_twice_on_one_sunday(
    host, restored, started_before_the_backup
):
    async with host.running() as club:
        await set_up(club)
        await club.posts()
        club.now += 6 * DAY
        if started_before_the_backup:
            await club.games.run_without_caller(weekly_tournaments.start_if_due, SERVER, server=SERVER)
        await host.look_after()
        (opening,) = await club.posts()
    club.now += HOUR
    async with restored() as club:
        assert await club.posts() == []
        assert (await club.games.store.transact(lambda tx: tx.servers.get(SERVER))).weekly_ends_at < club.now
        club.now += 3 * DAY
        await club.play(ADA, "lose")
        club.now += 4 * DAY
        (next_opening,) = await club.posts()
        assert next_opening.tournament.ends_at == opening.tournament.ends_at + 7 * DAY
        assert next_opening.tournament.id > opening.tournament.id


async def test_a_move_keeps_the_tournament_and_its_open_hand(host, restored):
    async with host.running() as club:
        hand = await enter(club, await start_tournament(club), ADA, "KS QS")
        await host.look_after()
    async with restored(move=True) as club:
        assert (await club.press(ADA, hand, "stand")).entry.stack == 1_100
        club.now += HOUR
        assert len(await club.posts()) == 1
    assert host.report.startswith("Open rounds, tables, tournaments and due posts go on.")


async def test_forgotten_users_and_servers_stay_forgotten_and_one_who_came_back_stays(host, restored):
    other_server, admins_target = 555, 9
    async with host.running() as club:
        for user in (ADA, BEN, CLEO):
            await club.play(user, "win", bet=10)
            await club.play(user, "win", server=other_server)
        await club.ban(admins_target)
        await club.forget(BEN)
        await club.play(BEN, "win win")
        club.stack("KS QS", "KD 5D", dealer="10H 9H")
        table = await club.table(ADA, CLEO, bet=50)
        await host.look_after()
        await club.press(CLEO, await club.press(ADA, table, "stand"), "stand")
        for user in (CLEO, admins_target):
            await club.forget(user)
        await forget_server(club.games, other_server, club.now)
    async with restored() as club:
        assert [await club.player(CLEO), await club.player(ADA, other_server)] == [None, None]
        assert [(await club.player(BEN)).best, await club.chips(ADA)] == [2, [1_010]]
        assert await club.games.store.transact(lambda tx: tx.privacy.forgotten_until(CLEO)) == club.now + DAY
    assert "Users forgotten again: 2. Servers forgotten again: 1." in host.report


async def test_a_break_is_not_cut_short_even_for_someone_who_is_not_in_the_backup(host, restored):
    await host.backed_up_game(ADA)
    async with host.running() as club:
        for user, days in [(ADA, 30), (ADA, 1), (BEN, 30)]:
            until = await club.games.run(breaks.take, club.caller(user), days, everywhere=True)
        await host.look_after(HOUR)
    async with restored() as club:
        for user in (ADA, BEN):
            with refused("ON_BREAK", due_at=until):
                await club.run(solo.blackjack, user)
        await club.play(CLEO, "win")


async def test_a_backup_by_hand_with_a_fast_clock_brings_nobody_back(host, tmp_path):
    async with host.running() as club:
        await club.play(ADA, "win")
        await back_up(host.database, tmp_path / "by hand.db", now=club.now + 365 * DAY)
        await club.forget(ADA)
        await host.look_after(HOUR)
    host.lose_database()
    await host.restore(tmp_path / "by hand.db")
    async with host.running() as club:
        assert await club.player(ADA) is None


async def test_someone_forgotten_after_one_restore_is_not_brought_back_by_another(host):
    await host.backed_up_game(ADA)
    await host.backed_up_game(ADA, "win " * 20)
    for backup in host.folder.files():
        host.lose_database()
        await host.restore(backup)
        async with host.running() as club:
            if backup == min(host.folder.files()):
                await club.forget(ADA)
            assert await club.player(ADA) is None


async def test_the_journal_names_nobody_and_lasts_as_long_as_an_older_backup(host, free_space):
    user = 7_000_000_000_000_000_001
    await host.backed_up_game(user)
    async with host.running() as club:
        await club.forget(user)
        (kept,) = host.folder.path.glob("*.journal")
        assert str(user).encode() not in kept.read_bytes()
        assert kept.stat().st_mode & 0o077 == 0
        free_space(0)
        await host.look_after(30 * DAY)
        free_space(10**9)
        for wait in (0, 7 * DAY - 1):
            await host.look_after(wait)
            assert len(journal.read(kept)) == 1
        await host.look_after(1)
    assert [path.suffix for path in host.folder.path.iterdir()] == [".db"]


async def test_a_line_that_a_crash_cut_short_hides_no_later_one(host):
    await host.backed_up_game(ADA)
    async with host.running() as club:
        await club.forget(BEN)
        (kept,) = host.folder.path.glob("*.journal")
        kept.write_bytes(kept.read_bytes()[:-20])
        await club.forget(ADA)
    host.lose_database()
    assert (await host.restore()).repeated.forgotten_users == 1


async def test_a_deletion_does_not_commit_until_it_is_in_the_journal(host, monkeypatch, caplog):
    def fill_the_disk(*_):
        raise OSError(28, "No space left on device")

    await host.backed_up_game(ADA)
    monkeypatch.setattr(journal, "add", fill_the_disk)
    async with host.running() as club:
        with pytest.raises(DatabaseUnavailable):
            await club.forget(ADA)
        assert (await club.play(ADA, "win")).streak == 2
    assert ".journal (No space left on device)" in caplog.text


async def test_a_refused_forgetme_is_not_carried_out_by_a_restore(host):
    await host.backed_up_game(ADA)
    async with host.running() as club:
        await club.run(tables.open_table, ADA)
        with refused("SEATED_AT_TABLE"):
            await club.forget(ADA)
    host.lose_database()
    assert (await host.restore()).repeated.forgotten_users == 0


async def test_over_a_sound_game_it_refuses_and_moving_the_named_files_lets_it(host):
    await host.backed_up_game(ADA)
    before = host.database.read_bytes()
    with pytest.raises(Problem, match="already holds a game") as refusal:
        await host.restore()
    assert host.database.read_bytes() == before
    for name in str(refusal.value).partition("move these away: ")[2].split(", "):
        shutil.move(name, host.database.parent.parent)
    await host.restore()


async def test_with_no_path_it_passes_over_one_that_is_dated_in_the_future(host):
    await host.backed_up_game(ADA)
    min(host.folder.files()).rename(host.folder.new_path(time.time() + 365 * DAY))
    await host.backed_up_game(ADA)
    host.lose_database()
    await host.restore()
    async with host.running() as club:
        assert (await club.player(ADA)).best == 2


async def test_with_no_path_it_does_not_guess_between_two_games_or_find_none(new_host, tmp_path):
    one, other = (new_host(home, backup_folder=str(tmp_path / "shared")) for home in "ab")
    with pytest.raises(Problem, match=r"holds no automatic backup of blackjack\.db.*blackjack restore PATH"):
        await one.restore()
    async with other.running() as club:
        await one.backed_up_game(ADA)
        await club.play(BEN, "win")
        await other.look_after()
    one.lose_database()
    with pytest.raises(Problem, match="backups of 2 games") as refusal:
        await one.restore()
    assert all(str(path) in str(refusal.value) for path in one.folder.files())


async def test_after_going_back_the_newest_backup_is_that_of_the_game_that_went_on(host):
    """The abandoned backup has the higher events, as it would after a restore that skipped more of them."""
    await host.backed_up_game(ADA)
    (first,) = host.folder.files()
    with closing(sqlite3.connect(host.database)) as db, db:
        db.execute("UPDATE house SET last_event = last_event + 1e15")
    await host.backed_up_game(BEN)
    host.lose_database()
    await host.restore(first)
    async with host.running() as club:
        await club.forget(ADA)
    await host.backed_up_game(CLEO)
    host.lose_database()
    await host.restore()
    async with host.running() as club:
        assert [bool(await club.player(user)) for user in (ADA, BEN, CLEO)] == [False, False, True]


async def test_it_says_when_the_backup_was_taken_and_if_it_came_without_its_journal(host, new_host, tmp_path):
    await host.backed_up_game(ADA)
    lone = shutil.copy(*host.folder.files(), tmp_path / "lone.db")
    host.lose_database()
    at_home, elsewhere = [
        " ".join(done.report()) for done in (await host.restore(), await new_host("new").restore(lone))
    ]
    assert "as it was at 2023-11-20 00:00 UTC" in at_home
    assert ("No journal" in at_home, "No journal" in elsewhere) == (False, True)
