import asyncio
import time

import pytest

from bot.errors import Problem
from bot.games import solo
from bot.store import back_up, open_store, reading
from bot.store.backups import copying
from bot.store.sqlite import file
from tests.club import ADA, Club


async def test_a_backup_taken_during_play_is_consistent(club, database, tmp_path):
    await club.play(ADA, "win", bet=10)
    playing = asyncio.gather(*(club.run(solo.blackjack, user, 10) for user in range(10, 1_000)))
    await back_up(database, tmp_path / "copy.db")
    await playing
    async with reading(tmp_path / "copy.db") as tx:
        assert (await tx.players.get(100, ADA)).chips == 1_010
        assert await tx.chips.unbalanced() == []
    assert [path.name for path in tmp_path.glob("*copy*")] == ["copy.db"]
    assert (tmp_path / "copy.db").stat().st_mode & 0o077 == 0


async def test_a_backup_replaces_only_an_earlier_backup(club, database, tmp_path):
    notes, copy = tmp_path / "notes.txt", tmp_path / "copy.db"
    notes.write_text("mine")
    for target, why in [
        (notes, "not an earlier backup"),
        (notes / "x", "Cannot write"),
        (tmp_path / "missing" / "x", "its folder does not exist"),
    ]:
        with pytest.raises(Problem, match=why):
            await back_up(database, target)
    assert notes.read_text() == "mine"
    await back_up(database, copy)
    await club.play(ADA, "win")
    await back_up(database, copy)
    async with reading(copy) as tx:
        assert (await tx.players.get(100, ADA)).best == 1


@pytest.mark.sqlite_only
async def test_a_backup_never_replaces_the_database(club, database):
    with pytest.raises(Problem, match="itself"):
        await back_up(database, database)


async def test_a_failed_backup_leaves_the_earlier_one(club, database, tmp_path, monkeypatch):
    folder = tmp_path / "backups"
    folder.mkdir()
    await back_up(database, folder / "copy.db")
    earlier = (folder / "copy.db").read_bytes()

    async def fill_the_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(file, "check_integrity", fill_the_disk)
    with pytest.raises(Problem, match="No space"):
        await back_up(database, folder / "copy.db")
    assert [path.read_bytes() for path in folder.iterdir()] == [earlier]


async def test_a_backup_never_replaces_one_of_another_game(club, database, tmp_path):
    nightly = tmp_path / "nightly.db"
    async with open_store(tmp_path / "lost.db") as store:
        await Club(store).run(solo.blackjack, ADA)
    await back_up(tmp_path / "lost.db", nightly)
    good = nightly.read_bytes()
    with pytest.raises(Problem, match=r"another game.*blackjack restore"):
        await back_up(database, nightly)
    assert nightly.read_bytes() == good


@pytest.mark.sqlite_only
async def test_a_backup_that_is_cancelled_stops_copying_and_leaves_nothing(
    club, database, tmp_path, monkeypatch
):
    monkeypatch.setattr(copying, "PAGES_A_STEP", 1)
    loop, steps = asyncio.get_running_loop(), []

    def cancel(step, done):
        steps.append(done)
        loop.call_soon_threadsafe(backing_up.cancel if len(steps) == 1 else int)
        time.sleep(0.02)

    (folder := tmp_path / "out").mkdir()
    backing_up = asyncio.create_task(back_up(database, folder / "copy.db", cancel))
    with pytest.raises(asyncio.CancelledError):
        await backing_up
    assert steps[-1] < 1
    assert list(folder.iterdir()) == []
