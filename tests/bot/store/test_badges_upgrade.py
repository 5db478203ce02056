"""What players of format 3 bring into badges and matches, on both databases."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.games import badges
from bot.games.clock import DAY
from bot.store import open_store
from bot.store.backups.progress import unwatched
from bot.store.postgres import schema, server, transfer
from bot.store.queries.tables import Guest
from bot.store.sqlite import file
from rules.badges import Badge
from tests.club import BEN, CLEO, Club

DUMP = Path(__file__).parents[1] / "formats" / "format_3.sql"
SERVER = 1 << 22


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
async def upgraded(request, tmp_path, stack, monkeypatch):
    database = tmp_path / "old.db"
    with closing(sqlite3.connect(database)) as db:
        db.executescript(DUMP.read_text(encoding="utf-8"))
        db.executescript(
            """INSERT INTO tallies VALUES (4194304, 3, 0, 40, 5, 50, 6, 9, 0);
            INSERT INTO tallies VALUES (4194304, 3, 1, 2, 0, 1, 4, 0, 0);
            UPDATE puzzle_scores SET score = 5 WHERE user = 2;
            UPDATE tables SET seats = '[{"user":4,"bet":40,"joined":true}]', notes = '[
                {"user":4,"event":"left","bet":11}, {"user":1,"event":"sat_out","bet":null},
                {"user":2,"event":"banned","bet":20}, {"user":2,"event":"left","bet":30}]'"""
        )
    if request.param == "postgres":
        url = request.getfixturevalue("empty_url")
        with monkeypatch.context() as release:
            release.setattr(schema, "MIGRATIONS", {number: schema.MIGRATIONS[number] for number in (2, 3)})
            async with file.connect(database) as copy, server.session(url) as db:
                await schema.migrate(db, "the test's database")
                await transfer.load(copy, db, unwatched)
        database = url
    async with open_store(database) as store:
        club = Club(store, stack)
        club.now, club.interactions = 3_471_508_915, iter(range(2**62 + 2**61, 2**63))
        yield club


async def feats(club, user):
    return {feat: count for feat, count in (await club.player(user, SERVER)).feats.items() if count}


async def test_stored_totals_become_badges_with_no_news(upgraded):
    assert await feats(upgraded, CLEO) == {"hands": 99, "blackjacks": 10, "tournaments_won": 1}
    assert await feats(upgraded, BEN) == {"perfect_puzzles": 1}
    assert badges.badge_count(await upgraded.player(CLEO, SERVER)) == 4
    told = [(await upgraded.play(CLEO, "lose", server=SERVER)).badge for _ in range(2)]
    assert told == [Badge("hands", 100), None]


async def test_an_open_tournament_counts_at_its_end(upgraded):
    upgraded.now += DAY
    await upgraded.settle(SERVER)
    assert await feats(upgraded, CLEO) == {"hands": 100, "blackjacks": 10, "tournaments_won": 2}
    assert (await feats(upgraded, BEN))["hands"] == 1


async def test_an_open_table_remembers_the_bet_that_each_guest_last_chose(upgraded):
    (table,) = await upgraded.games.store.transact(lambda tx: tx.tables.naming(BEN))
    assert sorted(table.guests, key=lambda guest: guest.user) == [Guest(BEN, 30), Guest(4, 40)]
