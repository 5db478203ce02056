import asyncio
import shutil
from pathlib import Path

import pytest

from bot.errors import Problem
from bot.games import solo, verify
from bot.store import back_up, check, open_store, reading
from bot.store.sqlite import file
from tests.club import ADA, BEN, Club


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


@pytest.mark.sqlite_only
async def test_a_restore_replaces_next_secrets_once_and_open_rounds_go_on(database, tmp_path, stack):
    copy, log = tmp_path / "copy.db", Path(f"{database}-wal")
    async with open_store(database) as store:
        club = Club(store, stack)
        stack("KS QS", dealer="10H 9H")
        open_hand = await club.run(solo.blackjack, ADA)
        revealed = (await club.run(verify.verify, BEN)).next_seal
        await back_up(database, copy)
        later = await club.play(BEN, "win win win")
        left_by_a_crash = log.read_bytes()
    shutil.copy(copy, database)
    log.write_bytes(left_by_a_crash)
    seals = []
    for _ in range(2):
        async with open_store(database) as store:
            club.use(store)
            seals.append((await club.run(verify.verify, BEN)).next_seal)
            assert (await club.player(BEN)).best == 0
            assert (await club.press(ADA, open_hand, "stand")).streak == 1
            assert (await club.run(solo.blackjack, 9)).round.number > later.round.number
    assert revealed != seals[0] == seals[1]
    await check(database)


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
