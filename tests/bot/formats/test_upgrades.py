"""Each released format reaches the newest on both databases, by migration or by a restore."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec import json

from bot.backups.restoring import restore
from bot.games import solo
from bot.store import open_store
from bot.store.backups.progress import unwatched
from bot.store.postgres import schema, server, transfer
from bot.store.sqlite import file
from tests.club import Club

SERVER = 1 << 22


@pytest.fixture(params=[1, 2, 3])
def dump(request, tmp_path):
    path = tmp_path / "old.db"
    with closing(sqlite3.connect(path)) as db:
        db.executescript(Path(__file__).with_name(f"format_{request.param}.sql").read_text(encoding="utf-8"))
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


@pytest.mark.parametrize("dump", [1, 2], indirect=True)
async def test_postgres_migrates_it_as_sqlite_does(dump, empty_url, stack, query_on, monkeypatch):
    with monkeypatch.context() as release:
        release.setattr(schema, "MIGRATIONS", {2: schema.MIGRATIONS[2]})
        async with file.connect(dump) as copy, server.session(empty_url) as db:
            await file.migrate(copy, up_to=2)
            await schema.migrate(db, "the test's database")
            await transfer.load(copy, db, unwatched)
    for database in (dump, empty_url):
        async with open_store(database):
            pass
    for query in [
        'SELECT server, "user", hands_dealt, last_table_round, has_bet FROM players ORDER BY 1, 2',
        'SELECT "user", day, answers, ranked, shared, run FROM puzzle_tries ORDER BY 1',
        'SELECT server, "user", day FROM puzzle_scores ORDER BY 1, 2',
        "SELECT server, week, due_at FROM announcements",
    ]:
        assert query_on(empty_url, query) == query_on(dump, query), query
    here, there = [query_on(each, 'SELECT state FROM practice ORDER BY "user"') for each in (empty_url, dump)]
    assert [json.decode(state) for (state,) in here] == [json.decode(state) for (state,) in there]
    await plays_on(empty_url, stack)
