import logging
import re
import shutil
import time
from pathlib import Path

import pytest

from bot import config
from bot.backups.starting import open_game
from bot.errors import Problem
from bot.games import solo, verify
from bot.games.clock import DAY
from bot.games.forget import forget_server
from bot.store import NEWEST_FORMAT, check, holds_a_game, open_store
from bot.store.sqlite import file
from tests.club import ADA, BEN, SERVER
from tools.compare_databases import differences

ACCIDENTS = {
    "missing": lambda path: path.unlink(),
    "empty": lambda path: path.write_bytes(b""),
    "corrupt (overwritten)": lambda path: path.write_bytes(b"shopping list"),
    "corrupt (cut short)": lambda path: path.write_bytes(path.read_bytes()[:9_000]),
    "corrupt (zeroed)": lambda path: path.write_bytes(path.read_bytes()[:65_536].ljust(path.stat().st_size)),
}


@pytest.mark.parametrize("accident", ACCIDENTS)
async def test_a_lost_game_is_not_replaced_by_an_empty_one_and_restore_brings_it_back(host, accident):
    await host.backed_up_game(ADA)
    await host.backed_up_game(ADA)
    ACCIDENTS[accident](host.database)
    damaged = host.database.exists() and host.database.read_bytes()
    with pytest.raises(Problem, match=rf"blackjack\.db is {accident.split()[0]}") as refusal:
        await host.starts()
    for part in (
        str(max(host.folder.files())),
        "`blackjack restore`",
        f"rename the folder {host.folder.path}",
    ):
        assert part in str(refusal.value)
    assert (host.database.exists() and host.database.read_bytes()) == damaged

    aside = (await host.restore()).corrupt_file
    assert aside.read_bytes() == damaged if damaged else aside is None
    async with host.running() as club:
        assert (await club.player(ADA)).best == 2


async def test_renaming_the_folder_starts_afresh(host):
    await host.backed_up_game(ADA)
    host.lose_database()
    host.folder.path.rename(host.folder.path.with_name("old backups"))
    async with host.running() as club:
        assert await club.player(ADA) is None


async def test_a_new_database_that_was_put_in_the_games_place_is_refused(host):
    await host.backed_up_game(ADA)
    host.lose_database()
    async with open_store(host.database):
        pass
    with pytest.raises(Problem, match=r"is empty.*`blackjack restore`"):
        await host.starts()
    await host.restore()
    await host.starts()


async def test_a_game_whose_only_server_was_forgotten_is_not_lost(host):
    await host.backed_up_game(ADA)
    async with host.running() as club:
        await forget_server(club.games, SERVER, club.now)
    assert not await holds_a_game(host.database)
    await host.starts()


async def test_a_backup_in_the_databases_place_is_restored_once_though_a_crash_left_a_log(host, caplog):
    log = Path(f"{host.database}-wal")
    async with host.running() as club:
        club.stack("KS QS", dealer="10H 9H")
        open_hand = await club.run(solo.blackjack, ADA, 100)
        await club.play(BEN, "lose")
        revealed = (await club.run(verify.verify, BEN)).next_seal
        await host.look_after()
        later = await club.play(BEN, "win win win")
        left_by_a_crash = log.read_bytes()
    shutil.copy(max(host.folder.files()), host.database)
    log.write_bytes(left_by_a_crash)
    seals = []
    caplog.set_level(logging.INFO)
    for _ in range(2):
        async with host.running() as club:
            seals.append((await club.run(verify.verify, BEN)).next_seal)
            assert (await club.player(BEN)).best == 0
            assert (await club.press(ADA, open_hand, "stand")).round.view.cancelled
            assert await club.chips(ADA) == [1_000]
            assert (await club.run(solo.blackjack, 9)).round.number > later.round.number
    assert revealed != seals[0] == seals[1]
    assert caplog.text.count("UTC. Open rounds cancelled, with their stakes returned: 1.") == 1
    await check(host.database)


class TestOnAPlatformsDatabase:
    @pytest.fixture
    async def lost(self, host, empty_url, monkeypatch):
        """A host whose SQLite game is gone, so that DATABASE_URL is no longer ignored."""
        await host.backed_up_game(ADA)
        host.lose_database()
        host.setup.path.touch()
        monkeypatch.setenv("DATABASE_URL", empty_url)
        host.setup = config.load(host.setup.path)
        return host

    async def test_no_empty_game_starts_and_the_file_comes_back(self, lost, empty_url, query_on):
        with pytest.raises(Problem, match=r"blackjack\.db is missing, and DATABASE_URL.*`blackjack restore`"):
            await lost.starts()
        await lost.restore()
        lost.setup = config.load(lost.setup.path)
        async with lost.running() as club:
            assert (await club.player(ADA)).best == 1
        assert query_on(empty_url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == []

    async def test_a_game_that_has_moved_there_plays_and_is_not_replaced_by_its_old_backups(self, lost):
        await lost.restore(move=True)
        async with lost.running() as club:
            assert (await club.player(ADA)).best == 1
        with pytest.raises(Problem, match="no automatic backups of PostgreSQL"):
            await lost.restore()
        assert not lost.database.exists()

    async def test_a_url_that_the_host_has_chosen_is_used(self, lost, empty_url, monkeypatch):
        monkeypatch.setenv("BLACKJACK_DATABASE", empty_url)
        async with open_game(config.load(lost.setup.path)) as store:
            assert store.backups is None


@pytest.mark.parametrize("old", [1, 2, 3])
async def test_an_upgrade_takes_one_copy_of_the_old_format_and_logs_both(
    host, new_host, old, caplog, query_on
):
    untouched = new_host("untouched")
    for each in (host, untouched):
        each.install_format(old)
    caplog.set_level(logging.INFO)
    for _ in range(2):
        await host.starts()
    (copy,) = host.folder.path.iterdir()
    assert query_on(copy, "PRAGMA user_version") == [(old,)]
    assert differences(copy, untouched.database) == []
    assert caplog.text.count(f"backed up to {copy}") == 1
    assert caplog.text.count(f"Upgraded the database from format {old} to format {NEWEST_FORMAT}.") == 1

    host.lose_database()
    await host.restore()
    async with host.running() as club:
        assert (await club.player(ADA, server=1 << 22)).name == "Ada"
        assert await club.unbalanced() == []


async def test_the_copy_from_before_an_upgrade_rotates_like_the_rest(host):
    host.install_format(3)
    host.club.now = time.time() + 60
    await host.backed_up_game(77)
    copy, successor = host.folder.files()
    await host.look_after(7 * DAY)
    assert (copy.exists(), successor.exists()) == (False, True)


async def test_an_upgrade_that_keeps_failing_keeps_one_copy(host, monkeypatch):
    host.install_format(3)
    monkeypatch.setattr(file, "MIGRATIONS", [*file.MIGRATIONS[:3], "SELECT nonsense"])
    for _ in range(3):
        with pytest.raises(Problem, match="nonsense"):
            await host.starts()
    assert len(host.folder.files()) == 1


async def test_with_no_room_for_the_copy_it_does_not_upgrade_unless_backups_are_off(
    host, new_host, free_space
):
    host.install_format(3)
    before = host.database.read_bytes()
    free_space(1_000)
    with pytest.raises(
        Problem, match=rf"needs 1 MB free in {re.escape(str(host.folder.path))}.*`backup_days = 0`"
    ):
        await host.starts()
    assert host.database.read_bytes() == before
    await new_host(backup_days=0).starts()
    assert not host.folder.path.exists()


async def test_a_first_start_that_was_killed_while_it_made_the_tables_is_no_obstacle(host, tmp_path):
    async with file.connect(tmp_path / "half.db") as db:
        await file.migrate(db, up_to=1)
        # With so small a cache, the transaction reaches the file before it commits.
        await db.executescript("PRAGMA cache_size = 1; BEGIN; CREATE TABLE half AS SELECT zeroblob(500000)")
        for suffix in ("", "-journal"):
            shutil.copy(tmp_path / f"half.db{suffix}", f"{host.database}{suffix}")
    async with host.running() as club:
        assert (await club.play(ADA, "win")).streak == 1
