import sqlite3
from collections import Counter
from contextlib import closing

import pytest
from msgspec import Struct

from bot.errors import Problem
from bot.store import open_store, rows
from bot.store.queries.players import SavedPlayer
from bot.store.queries.rounds import ROUND_COLUMNS
from bot.store.queries.servers import SavedServer
from bot.store.queries.tables import Table, TableSeat
from bot.store.sqlite import file as files

pytestmark = pytest.mark.sqlite_only


async def opens(path):
    async with open_store(path):
        pass


async def refused_untouched(path, why):
    before = path.read_bytes()
    with pytest.raises(Problem, match=why) as refusal:
        await opens(path)
    assert str(path) in str(refusal.value)
    assert path.read_bytes() == before


async def test_a_new_database_is_private_synced_and_versioned(database):
    async with files.open_for_play(database) as db:
        pragmas = ("journal_mode", "synchronous", "foreign_keys", "user_version")
        values = [(await db.execute_fetchall(f"PRAGMA {name}"))[0][0] for name in pragmas]
    assert values == ["wal", 2, 1, len(files.MIGRATIONS)]
    assert database.stat().st_mode & 0o077 == 0


def test_a_record_comes_back_from_its_row():
    table = Table(1, 2, 3, "de", seats=[TableSeat(2**62, 5)])
    assert rows.record_from(rows.row_of(table), Table) == table


def test_the_records_that_are_read_ahead_in_one_row_share_no_column():
    columns = Counter([*rows.columns_of(SavedServer), *rows.columns_of(SavedPlayer), *ROUND_COLUMNS])
    assert [column for column, times in columns.items() if times > 1] == ["server"]


async def test_a_newer_release_is_refused(database, query):
    await opens(database)
    query("PRAGMA user_version = 99")
    await refused_untouched(database, "newer release")


async def test_a_newer_release_that_crashed_with_its_version_in_the_log_is_refused(database, tmp_path):
    await opens(database)
    crashed = tmp_path / "crashed.db"
    with closing(sqlite3.connect(database)) as db:
        db.execute("PRAGMA user_version = 99")
        for suffix in ("", "-wal"):
            (tmp_path / f"crashed.db{suffix}").write_bytes((tmp_path / f"blackjack.db{suffix}").read_bytes())
    await refused_untouched(crashed, "newer release")


async def test_another_programs_database_is_refused(database, query):
    query("PRAGMA journal_mode = WAL")
    query("CREATE TABLE recipes (name)")
    await refused_untouched(database, "another program's")
    assert list(database.parent.iterdir()) == [database]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"shopping list",
        lambda data: data[:9_000],
        lambda data: data[:8_192] + bytes(len(data) - 8_192),
    ],
)
async def test_a_corrupt_database_is_refused(database, damage):
    await opens(database)
    database.write_bytes(damage(database.read_bytes()))
    await refused_untouched(database, "corrupt.*backup")


async def test_a_folder_is_named(tmp_path):
    with pytest.raises(Problem, match="Is a directory"):
        await opens(tmp_path)


async def test_a_migration_applies_whole_or_not_at_all(database, query, monkeypatch):
    await opens(database)
    released = files.MIGRATIONS
    monkeypatch.setattr(files, "MIGRATIONS", [*released, "CREATE TABLE extra (a); SELECT nonsense"])
    await refused_untouched(database, "nonsense")
    monkeypatch.setattr(files, "MIGRATIONS", [*released, "CREATE TABLE extra (a)"])
    await opens(database)
    assert query("SELECT * FROM pragma_user_version, (SELECT count(*) FROM extra)") == [
        (len(released) + 1, 0)
    ]


async def test_each_table_without_rowid_starts_with_its_key(database):
    """Otherwise the quick_check of SQLite 3.40 can find NULLs that are not there, and stop the start."""
    async with files.open_for_play(database) as db:
        tables = await db.execute_fetchall("SELECT name FROM pragma_table_list WHERE wr")
        assert tables
        for (table,) in tables:
            key = await db.execute_fetchall("SELECT cid FROM pragma_table_info(?) WHERE pk", [table])
            assert [column for (column,) in key] == list(range(len(key))), table


@pytest.mark.parametrize("cards", [None, ["A♠"]])
def test_an_optional_list_and_a_record_in_a_record_are_stored_as_json(cards):
    class Favourite(Struct):
        cards: list[str] | None
        seat: TableSeat

    row = rows.row_of(favourite := Favourite(cards, TableSeat(1, 5)))
    assert {type(value) for value in row.values()} == {str}
    assert rows.record_from(row, Favourite) == favourite
