import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.backups.restoring import Restored, restore
from bot.errors import Problem
from bot.games import chips, privacy, solo
from bot.store import back_up, check, open_store, reading
from bot.store.postgres import transfer
from tests.club import ADA, BEN, CLEO, SERVER, Club
from tools.compare_databases import differences

FORMAT_1 = Path(__file__).parents[1] / "formats" / "format_1.sql"


@pytest.fixture(params=["to sqlite", pytest.param("to postgres", marks=pytest.mark.postgres)])
def target(request, tmp_path):
    """A database that has never been used."""
    if request.param == "to postgres":
        return request.getfixturevalue("empty_url")
    return tmp_path / "new" / "restored.db"


@pytest.fixture
def format_1(tmp_path):
    path = tmp_path / "old" / "format_1.db"
    path.parent.mkdir()
    with closing(sqlite3.connect(path)) as db:
        db.executescript(FORMAT_1.read_text(encoding="utf-8"))
    return path


async def is_unused(target):
    with pytest.raises(Problem, match="`blackjack run` makes"):
        async with reading(target):
            pass
    return not isinstance(target, Path) or not list(target.parent.glob(".*"))


async def test_a_game_moves_whole_and_plays_on(club, database, target, tmp_path, monkeypatch):
    monkeypatch.setattr(transfer, "ROWS_A_STEP", 2)
    await club.settings(max_bet=777)
    await club.play(ADA, "win lose", bet=10)
    await club.run(chips.daily, ADA)
    await club.play(CLEO, "win")
    await club.run(privacy.forget, CLEO, club.question())
    await club.run(solo.blackjack, 2**63 - 1, None, "NUL \0, \uffff0, 'quotes' and 🂡")
    club.stack("KS QS", "KD QD", dealer="10H 9H")
    await club.table(ADA, BEN, bet=10)
    club.stack("KS QS", dealer="10H 9H")
    hand = await club.run(solo.blackjack, BEN)
    before, after, steps = tmp_path / "before.db", tmp_path / "after.db", []
    await back_up(database, before)
    later = await club.play(ADA, "win")

    await restore(before, target, move=True, progress=lambda step, done: steps.append(done))
    await back_up(target, after)
    assert differences(before, after) == []
    assert steps[-1] == 1
    async with open_store(target) as store, reading(before) as old:
        club.use(store)
        assert (await club.player(ADA)).next_secret != (await old.players.get(SERVER, ADA)).next_secret
        assert (await club.press(BEN, hand, "stand")).streak == 1
        assert (await club.play(ADA, "win", bet=10)).round.number > later.round.number
        assert await club.unbalanced() == []


@pytest.mark.sqlite_only
async def test_the_comparison_sees_a_changed_or_missing_row(club, database, tmp_path, query):
    await club.play(ADA, "win", bet=10)
    await back_up(database, tmp_path / "copy.db")
    query("UPDATE players SET name = 'Eve'")
    query("DELETE FROM tallies")
    assert differences(database, tmp_path / "copy.db") == ["players", "tallies"]


async def test_format_1_is_restored_and_left_as_it_was(format_1, target):
    before = format_1.read_bytes()
    await restore(format_1, target)
    async with open_store(target) as store:
        club = Club(store)
        assert await club.unbalanced() == []
        assert (await club.player(ADA, server=1 << 22)).name == "Ada"
    assert [path.read_bytes() for path in format_1.parent.iterdir()] == [before]


async def test_format_1_is_backed_up_as_it_is_and_reading_it_names_the_next_step(
    format_1, tmp_path, query_on
):
    query_on(format_1, "PRAGMA journal_mode = WAL")
    before = format_1.read_bytes()
    await check(format_1)
    with pytest.raises(Problem, match=r"older release \(format 1.*`blackjack run`"):
        async with reading(format_1):
            pass
    await back_up(format_1, tmp_path / "copy.db")
    assert format_1.read_bytes() == before
    assert query_on(tmp_path / "copy.db", "PRAGMA user_version") == [(1,)]


async def test_a_database_that_was_started_but_never_played_in_is_empty(format_1, target, query_on):
    async with open_store(target):
        pass
    await restore(format_1, target)
    for table in ("house", "forgotten"):
        sql = f"SELECT {'forget_key' if table == 'house' else 'user_hash'} FROM {table}"
        assert query_on(target, sql) == query_on(format_1, sql)


async def test_a_game_is_never_replaced(format_1, target, query_on):
    async with open_store(target) as store:
        await Club(store).run(solo.blackjack, 77)
    with pytest.raises(Problem, match="already holds a game") as refusal:
        await restore(format_1, target)
    assert "sleeve" not in str(refusal.value)
    assert query_on(target, 'SELECT "user" FROM players') == [(77,)]


async def test_a_servers_settings_count_as_a_game(format_1, target):
    async with open_store(target) as store:
        await Club(store).settings(max_bet=777)
    with pytest.raises(Problem, match="already holds a game"):
        await restore(format_1, target)


async def test_of_two_restores_at_once_only_one_loads(format_1, target):
    ends = await asyncio.gather(restore(format_1, target), restore(format_1, target), return_exceptions=True)
    assert {type(end) for end in ends} == {Restored, Problem}
    await check(target)


async def test_a_file_that_a_bot_is_running_on_is_not_replaced(format_1, tmp_path):
    async with open_store(tmp_path / "live.db"):
        with pytest.raises(Problem, match="Stop it first"):
            await restore(format_1, tmp_path / "live.db")


@pytest.mark.parametrize(
    ("damage", "why"),
    [
        (lambda data: b"", "is not a backup"),
        (lambda data: b"shopping list", "is not a backup"),
        (lambda data: data[:9_000], "corrupt.*another backup"),
        (lambda data: data[:8_192] + bytes(len(data) - 8_192), "corrupt.*another backup"),
        (lambda data: data[:63] + b"\x63" + data[64:], "newer release"),
    ],
)
async def test_a_bad_backup_is_named_and_nothing_is_made(format_1, target, damage, why):
    format_1.write_bytes(damage(format_1.read_bytes()))
    with pytest.raises(Problem, match=why):
        await restore(format_1, target)
    assert await is_unused(target)


async def test_a_missing_backup_is_named(tmp_path):
    with pytest.raises(Problem, match=r"typo\.db: No such file"):
        await restore(tmp_path / "typo.db", tmp_path / "new.db")
    assert list(tmp_path.iterdir()) == []


async def test_a_restore_that_is_cut_short_leaves_nothing_and_can_be_run_again(format_1, target):
    last_step = "Copying" if isinstance(target, Path) else "Loading"
    loop = asyncio.get_running_loop()

    def interrupt(step, done):
        if step == last_step:
            loop.call_soon_threadsafe(restoring.cancel)

    restoring = asyncio.create_task(restore(format_1, target, progress=interrupt))
    with pytest.raises(asyncio.CancelledError):
        await restoring
    assert await is_unused(target)
    await restore(format_1, target)
    await check(target)


async def test_the_log_of_a_database_that_was_moved_away_is_not_replayed(format_1, tmp_path):
    target, log = tmp_path / "game.db", tmp_path / "game.db-wal"
    async with open_store(target) as store:
        await Club(store).run(solo.blackjack, 77)
        left_by_a_crash = log.read_bytes()
    target.unlink()
    log.write_bytes(left_by_a_crash)
    await restore(format_1, target)
    await check(target)
    async with reading(target) as tx:
        assert await tx.players.get(SERVER, 77) is None
