import shutil
import sqlite3
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from bot.games import boards, solo
from bot.games.clock import DAY, HOUR
from bot.store import Store, check, reading
from bot.store.queries.boards import Board
from bot.store.sqlite import upkeep
from tests.club import ADA, BEN, SERVER

YEAR = 365 * DAY


async def best_in(path, user=ADA):
    async with reading(path) as tx:
        return (await tx.players.get(SERVER, user)).best


async def test_the_first_is_taken_once_somebody_has_played_and_is_private(host):
    async with host.running() as club:
        await host.look_after()
        assert not host.folder.path.exists()
        await club.play(ADA, "win win")
        await host.look_after(HOUR)
    (backup,) = host.folder.path.iterdir()
    assert backup == host.database.parent / "backups" / "blackjack-2023-11-20T01-00-00Z.db"
    assert [path.stat().st_mode & 0o077 for path in (backup, backup.parent)] == [0, 0]
    assert await best_in(backup) == 2


async def test_a_game_in_daily_use_keeps_a_week_of_daily_backups(host):
    async with host.running() as club:
        for _ in range(2 * 12):
            await club.play(ADA, "win")
            await host.look_after()
            club.now += DAY / 2
    assert host.days_kept() == list(range(4, 12))


async def test_an_idle_game_gets_no_more_backups_keeps_its_newest_and_is_not_written_to(host):
    await host.backed_up_game(ADA)
    await host.backed_up_game(ADA)
    async with host.running() as club:
        await club.prune()
        await club.run(boards.highscores, ADA, Board.STREAKS)
        files = [host.database, host.database.with_name("blackjack.db-wal")]
        before = [file.read_bytes() for file in files]
        await host.look_after(7 * DAY - 1)
        assert host.days_kept() == [0, 1]
        for wait in (1, YEAR):
            await host.look_after(wait)
            assert host.days_kept() == [1]
        assert [file.read_bytes() for file in files] == before


@pytest.mark.parametrize("change", ["a setting", "a hit"])
async def test_any_change_by_a_person_counts_even_across_a_restart(host, change):
    async with host.running() as club:
        club.stack("2S 3S", dealer="10H 9H")
        hand = await club.run(solo.blackjack, ADA)
        await host.look_after()
        await (club.settings(max_bet=777) if change == "a setting" else club.press(ADA, hand, "hit"))
    async with host.running():
        await host.look_after(DAY)
    assert host.days_kept() == [0, 1]


async def test_with_0_days_there_is_no_backup_and_no_folder(new_host):
    host = new_host(backup_days=0)
    async with host.running() as club:
        await club.play(ADA, "win")
        await club.forget(ADA)
        await host.look_after()
    assert not host.folder.path.exists()


async def test_no_other_file_is_deleted_or_taken_for_a_backup(host):
    await host.backed_up_game(ADA)
    (first,) = host.folder.files()
    names = ["blackjack.db", "blackjack-old.db", "blackjack-2001-1-1T0-0-0Z.db", f"{first.name}.bak"]
    names += [f"my-{first.name}", first.name.replace("blackjack", "blackjack-2")]
    for name in names:
        shutil.copy(first, first.with_name(name))
    for name, content in {"2023-11-01": b"", "2023-11-02": b"notes", "2023-11-21": b"cut short"}.items():
        names.append(f"blackjack-{name}T00-00-00Z.db")
        first.with_name(names[-1]).write_bytes(content)
    await host.look_after(YEAR)
    assert first.exists()
    await host.backed_up_game(ADA)
    await host.look_after(YEAR)
    assert not first.exists()
    assert all(first.with_name(name).exists() for name in names)


async def test_one_that_is_dated_in_the_future_neither_delays_nor_deletes_any(host):
    await host.backed_up_game(ADA)
    (first,) = host.folder.files()
    shutil.copy(first, host.folder.new_path(host.club.now + YEAR))
    await host.look_after(30 * DAY)
    assert host.days_kept() == [0, 365]
    await host.backed_up_game(ADA)
    assert host.days_kept() == [0, 31, 365]


@pytest.mark.parametrize("other_name", ["blackjack.db", "blackjack-2.db"])
async def test_two_databases_share_a_folder(new_host, tmp_path, other_name):
    shared = str(tmp_path / "shared")
    busy, quiet = (
        new_host("a", backup_folder=shared),
        new_host("b", backup_folder=shared, database=other_name),
    )
    async with busy.running(), quiet.running():
        await quiet.club.play(BEN, "win")
        await quiet.look_after()
        (quiets_only,) = quiet.folder.files()
        for _ in range(10):
            await busy.club.play(ADA, "win")
            await busy.look_after()
            busy.club.now += DAY
            await quiet.look_after(DAY)
    assert await best_in(quiets_only, BEN) == 1
    others = sorted(set(busy.folder.path.iterdir()) - {quiets_only})
    assert [await best_in(backup) for backup in others] == list(range(3, 11))


async def test_with_too_little_room_it_takes_none_and_says_so_until_there_is(host, free_space, caplog):
    async with host.running() as club:
        await club.play(ADA, "win")
        free_space(3 * host.database.stat().st_size - 1)
        await host.look_after()
        assert "No backup was taken. A backup needs 1 MB free in" in caplog.text
        assert host.days_kept() == []
        free_space(3 * host.database.stat().st_size)
        await host.look_after()
    assert host.days_kept() == [0]


async def test_a_folder_that_cannot_be_made_stops_neither_play_nor_forgetting(host, caplog):
    host.folder.path.write_text("a file")
    async with host.running() as club:
        await club.play(ADA, "win")
        await host.look_after()
        await club.forget(ADA)
        assert await club.player(ADA) is None
    assert [record.message.partition(" in ")[0] for record in caplog.records] == [
        "No backup was taken. This user cannot write"
    ]


async def test_a_database_that_has_gone_bad_never_succeeds_a_good_backup(host, caplog):
    await host.backed_up_game(ADA)
    async with host.running() as club:
        await club.play(ADA, "win")
    with closing(sqlite3.connect(host.database)) as db:
        ((page,),) = db.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'players'")
    with host.database.open("rb+") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    for _ in range(2):
        await host.look_after(YEAR)
    assert "blackjack.db is corrupt" in caplog.text
    assert "run `blackjack restore`" in caplog.text
    (backup,) = host.folder.path.iterdir()
    await check(backup)


class TestCheckpoints:
    @pytest.fixture
    def copied_best(self, host, tmp_path, query_on):
        """Ada's best streak, in a copy of the one file."""

        def copied_best():
            shutil.copy(host.database, tmp_path / "copy.db")
            return query_on(tmp_path / "copy.db", "SELECT max(best) FROM players")[0][0]

        return copied_best

    async def test_after_a_pause_the_file_alone_holds_the_game(self, host, copied_best, monkeypatch):
        async with host.running() as club:
            await club.games.store.checkpoint()
            await club.play(ADA, "win " * 25)
            await club.games.store.checkpoint()
            assert copied_best() is None
            monkeypatch.setattr(Store, "idle_seconds", 2)
            await club.games.store.checkpoint()
            assert copied_best() == 25

    async def test_it_does_each_minute_with_no_pause_once_no_backup_is_reading(
        self, host, copied_best, monkeypatch
    ):
        async with host.running() as club:
            await club.games.store.checkpoint()
            with closing(sqlite3.connect(host.database)) as reader:
                await club.play(ADA, "win")
                reader.execute("BEGIN")
                reader.execute("SELECT * FROM house").fetchall()
                await club.play(ADA, "win")
                monkeypatch.setattr(upkeep, "time", SimpleNamespace(monotonic=lambda: time.monotonic() + 58))
                await club.games.store.checkpoint()
            await club.games.store.checkpoint()
            assert copied_best() == 2


async def test_a_backup_that_has_gone_bad_does_not_outlast_a_good_one(host, caplog):
    await host.backed_up_game(ADA)
    await host.backed_up_game(ADA)
    _good, damaged = host.folder.files()
    with damaged.open("rb+") as file:
        file.seek(-4_096, 2)
        file.write(bytes(4_096))
    async with host.running():
        await host.look_after(8 * DAY)
    assert host.days_kept() == [0, 9]
    assert f"{damaged} is corrupt" in caplog.text


async def test_turning_backups_off_deletes_none(host):
    for _day in range(3):
        await host.backed_up_game(ADA)
    host.folder.days = 0
    await host.look_after(DAY)
    assert host.days_kept() == [0, 1, 2]


async def test_a_database_that_is_deleted_in_mid_play_is_reported_with_a_step_that_works(host, caplog):
    await host.backed_up_game(ADA)
    async with host.running():
        host.lose_database()
        await host.look_after(DAY)
    assert "has been deleted or moved" in caplog.text
    await host.restore()
