import sqlite3
from contextlib import closing
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from bot.games import (
    manage,
    privacy,
    resets,
    server_setup,
    solo,
    table_rounds,
    tables,
    tournament_hands,
    tournaments,
)
from bot.games.clock import DAY
from bot.games.forget import forget_server, forget_user
from bot.games.settings import change_settings
from bot.store import open_store
from bot.store.queries.boards import Board
from bot.store.queries.puzzle import Question
from rules import Move
from tests.club import ADA, BEN, CLEO, SERVER

GONE, KEPT, STRANGER = 7_000_000_000_000_000_001, 7_000_000_000_000_000_002, 9
QUESTIONS = [Question("10♠,2♥,K♦", {Move.HIT: 0.0, Move.STAND: -0.1})] * 5


async def fill(club, server):
    """Gives the server a row in every table that has a `server` column. Add yours here."""

    async def run(action, user, *arguments):
        caller = club.caller(user, server, admin=True)
        return await club.games.run(action, replace(caller, channel=server % 1_000), *arguments)

    async def deal_at_a_table(user, cards):
        club.stack(cards, dealer="10H 9H")
        table = (await run(tables.open_table, user, 10)).table
        return (await run(tables.deal, user, table.id, table.round or 0)).table

    await run(change_settings, ADA, {"decks": 8})
    await run(server_setup.set_up_here, ADA, club.question().interaction)
    # This round is left with no seat, since its only player is forgotten.
    table = await deal_at_a_table(STRANGER + server % 10, "AS KS")
    await run(tables.leave, STRANGER + server % 10, table.id, table.round)
    await club.forget(STRANGER + server % 10)
    for user in (ADA, BEN, CLEO):
        await club.play(user, "win", server=server)
        await club.play(user, "win lose", bet=10, server=server)
        await club.puzzle(user, QUESTIONS, server)
    await run(solo.blackjack, BEN, 10)
    await deal_at_a_table(ADA, "KS 5S")
    club.now += 7 * DAY  # So that the ban settles a week's winners.
    await run(manage.set_banned, ADA, CLEO, True)
    await run(resets.begin, ADA, Board.CHIPS, CLEO, club.question())
    tournament = (await run(tournaments.start, ADA, tournaments.Terms(), True)).tournament.id
    for user in (BEN, STRANGER):
        await run(tournament_hands.play, user, tournament)
        club.stack("KS 5S", dealer="10H 9H")
        await run(tournament_hands.bet, user, tournament, 0, 10)
    await club.forget(STRANGER)
    with patch.object(resets, "PLAYERS_IN_A_STEP", 1):  # So that it stays unfinished.
        await run(resets.begin, ADA, Board.STREAKS, None, club.question())


@pytest.fixture
async def rows_naming(tmp_path, query):
    """Each table's rows that hold this id, even in JSON. A table with a `server` is always listed."""
    async with open_store(tmp_path / "schema.db"):
        pass
    with closing(sqlite3.connect(tmp_path / "schema.db")) as db:
        has_server = db.execute(
            """SELECT t.name, max(c.name = 'server') FROM sqlite_schema AS t, pragma_table_info(t.name) AS c
            WHERE t.type = 'table' GROUP BY t.name"""
        ).fetchall()

    def rows_naming(id):
        found = {}
        for table, listed in has_server:
            rows = sorted(text for text in map(repr, query(f"SELECT * FROM {table}")) if str(id) in text)
            if rows or listed:
                found[table] = rows
        return found

    return rows_naming


@pytest.mark.parametrize("step", [1, 200])
async def test_no_table_keeps_a_row_of_the_server_and_others_keep_all(club, rows_naming, monkeypatch, step):
    monkeypatch.setattr(privacy, "FORGET_STEP", step)
    await fill(club, GONE)
    await fill(club, KEPT)
    assert [table for table, rows in rows_naming(GONE).items() if not rows] == [], "Add a row in `fill`."
    kept = rows_naming(KEPT)
    await forget_server(club.games, GONE, club.now)
    assert {table: rows for table, rows in rows_naming(GONE).items() if rows} == {}, "See queries/forget.py."
    assert rows_naming(KEPT) == kept


async def test_between_its_steps_the_ledger_adds_up_and_the_server_can_play(club, monkeypatch):
    monkeypatch.setattr(privacy, "FORGET_STEP", 2)
    await fill(club, GONE)
    (table,), steps = await club.games.store.transact(lambda tx: tx.tables.in_server(GONE)), 0
    while await club.games.store.transact(lambda tx: tx.forgetting.server(GONE, 2)):
        steps += 1
        assert await club.unbalanced() == []
        await club.games.run_without_caller(table_rounds.time_is_up, table, server=GONE)
        club.now += DAY
        await club.settle(GONE)
        if steps < 4:
            await club.play(ADA, "win", bet=10, server=GONE)
    assert steps > 10
    assert await club.player(ADA, GONE) is None
    await club.play(ADA, "win", bet=10, server=GONE)
    assert (await club.player(ADA, GONE)).chips == 1_010


async def test_a_user_is_forgotten_as_by_forgetme(club, query, monkeypatch):
    monkeypatch.setattr(privacy, "FORGET_STEP", 2)
    for server in (SERVER, KEPT):
        await club.play(ADA, "win lose win", bet=10, server=server)
    await club.play(BEN, "win", bet=10)
    await forget_user(club.games, ADA, club.now)
    for table in ("players", "seats", "ledger", "tallies"):
        assert query(f'SELECT DISTINCT "user" FROM {table}') == [(BEN,)]
    assert await club.games.store.transact(lambda tx: tx.privacy.forgotten_until(ADA)) == club.now + DAY


@pytest.mark.parametrize("leaves_first", [False, True])
async def test_a_round_that_the_user_is_in_is_cancelled_and_the_table_plays_on(club, leaves_first):
    club.stack("KS 5S", "KD 6D", dealer="10H 9H")
    scene = await club.table(BEN, ADA, bet=100)
    if leaves_first:
        await club.tap(tables.leave, ADA, scene)
    await forget_user(club.games, ADA, club.now)
    (table,) = await club.tables()
    assert (await club.player(ADA), table.users, await club.chips(BEN)) == (None, {BEN}, [1_000])
    club.stack("AS KS", dealer="10H 9H")
    await club.tap(tables.join, BEN, await club.look(table))
    assert (await club.chips(BEN), await club.unbalanced()) == ([1_150], [])


async def test_a_user_who_only_waits_for_a_seat_cancels_nothing(club):
    club.stack("KS QS", dealer="10H 9H")
    scene = await club.table(BEN, bet=100)
    await club.tap(tables.join, ADA, scene)
    await forget_user(club.games, ADA, club.now)
    await club.press(BEN, scene, "stand")
    assert (await club.player(ADA), await club.chips(BEN)) == (None, [1_100])
