"""Each released format reaches the newest on both databases, by migration or by a restore."""

import pytest
from msgspec import json

from bot.backups.restoring import restore
from bot.games import solo
from bot.store import open_store
from bot.store.backups.progress import unwatched
from bot.store.declarations import DECLARED
from bot.store.postgres import schema, server, transfer
from bot.store.rows import listed
from bot.store.sqlite import file
from tests.club import Club
from tests.released import load_dump

SERVER = 1 << 22


@pytest.fixture(params=[1, 2, 3, 4])
def dump(request, tmp_path):
    path = tmp_path / "old.db"
    load_dump(request.param, path)
    return path


async def plays_on(database, stack):
    async with open_store(database) as store:
        club = Club(store, stack)
        club.interactions = iter(range(2**62 + 2**61, 2**63))
        hand = await club.run(solo.blackjack, 1, server=SERVER)
        assert not hand.round.view.over
        assert (await club.press(1, hand, "stand", SERVER)).round.view.over
        assert await club.unbalanced() == []


async def test_its_backup_is_restored_to_sqlite(dump, tmp_path, stack):
    await restore(dump, tmp_path / "new.db", move=True)
    await plays_on(tmp_path / "new.db", stack)


async def test_its_backup_is_restored_to_postgres(dump, empty_url, stack):
    await restore(dump, empty_url, move=True)
    await plays_on(empty_url, stack)


def decoded(value):
    """The two databases space their JSON differently, and list a table's guests in any order."""
    if not (isinstance(value, str) and value.startswith(("[", "{"))):
        return value
    value = json.decode(value)
    return sorted(value, key=str) if isinstance(value, list) and "'user'" in str(value) else value


async def test_postgres_migrates_it_as_sqlite_does(dump, empty_url, stack, query_on, monkeypatch):
    first = max(2, query_on(dump, "PRAGMA user_version")[0][0])  # PostgreSQL came with format 2.
    with monkeypatch.context() as release:
        release.setattr(schema, "MIGRATIONS", {n: sql for n, sql in schema.MIGRATIONS.items() if n <= first})
        async with file.connect(dump) as copy, server.session(empty_url) as db:
            await file.migrate(copy, up_to=first)
            await schema.migrate(db, "the test's database")
            await transfer.load(copy, db, unwatched)
    for database in (dump, empty_url):
        async with open_store(database):
            pass
    for table in (table for table in DECLARED.values() if table.key):
        columns = [name for (name,) in query_on(dump, f"SELECT name FROM pragma_table_info('{table.name}')")]
        query = (
            f"SELECT {listed(columns, table.name)} FROM {table.name} ORDER BY {listed(table.key, table.name)}"
        )
        here, there = (
            [list(map(decoded, row)) for row in query_on(each, query)] for each in (dump, empty_url)
        )
        assert here == there, table.name
    await plays_on(empty_url, stack)
