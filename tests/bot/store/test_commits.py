import asyncio
import itertools
import sqlite3
from contextlib import closing
from functools import partial

import psycopg
import pytest

from bot.errors import Reason, Refusal
from bot.games import solo, tables
from bot.store import DatabaseUnavailable, NotStarted, commits
from bot.store.queries.boards import Board
from bot.store.queries.players import SavedPlayer
from tests.club import ADA, SERVER


def saving(user, chips=None, then_raise=None, sent=False):
    async def work(tx):
        tx.players.save(SavedPlayer(user, 1, "", b"", chips=chips))
        if sent:
            await tx.flush()
        if then_raise:
            raise then_raise
        return user

    return work


async def refusing(tx):
    raise Refusal(Reason.CHIPS_OFF)


@pytest.mark.sqlite_only
async def test_waiting_work_shares_one_commit_and_a_refusal_does_not_spoil_it(club):
    store, statements = club.games.store, []
    await store._database._db.set_trace_callback(statements.append)
    done = await asyncio.gather(
        *map(store.transact, [saving(1), refusing, saving(2)]), return_exceptions=True
    )
    assert (done[0], type(done[1]), done[2]) == (1, Refusal, 2)
    assert statements.count("COMMIT") == 1


@pytest.mark.parametrize(
    ("bad", "error"),
    [
        (saving(2, then_raise=KeyError()), KeyError),
        (saving(2, then_raise=Refusal(Reason.CHIPS_OFF), sent=True), Refusal),
        (saving(2, chips=-1), (sqlite3.IntegrityError, psycopg.errors.CheckViolation)),
    ],
)
async def test_one_failure_neither_fails_nor_half_applies_the_others(club, query, bad, error):
    works = [saving(1), bad, saving(3, sent=True)]
    done = await asyncio.gather(*map(club.games.store.transact, works), return_exceptions=True)
    assert (done[0], done[2]) == (1, 3)
    assert isinstance(done[1], error)
    assert query('SELECT "user" FROM players ORDER BY 1') == [(1,), (3,)]


async def test_clicks_wait_for_a_long_write_and_cancelled_work_is_withdrawn(club, query):
    store, started, release = club.games.store, asyncio.Event(), asyncio.Event()

    async def long_write(tx):
        await saving(1, sent=True)(tx)
        started.set()
        await release.wait()

    writing = asyncio.create_task(store.transact(long_write))
    await started.wait()
    clicks = [asyncio.create_task(store.transact(saving(user))) for user in range(2, 202)]
    await asyncio.sleep(0)
    writing.cancel()
    clicks.pop().cancel()
    release.set()
    assert await asyncio.gather(*clicks) == list(range(2, 201))
    assert query('SELECT min("user"), max("user"), count(*) FROM players') == [(1, 200, 200)]


@pytest.mark.sqlite_only
async def test_a_lock_that_outlasts_patience_changes_nothing_and_is_logged_once(
    club, database, caplog, monkeypatch
):
    monkeypatch.setattr(commits, "PATIENCE_SECONDS", 0)
    club.stack("KS QS", dealer="10H 9H")
    scene = await club.run(solo.blackjack, ADA)
    with closing(sqlite3.connect(database)) as other:
        other.execute("BEGIN IMMEDIATE")
        for _ in range(2):
            with pytest.raises(DatabaseUnavailable):
                await club.press(ADA, scene, "hit")
    assert caplog.text.count("database is locked") == 1
    assert (await club.press(ADA, scene, "stand")).streak == 1


@pytest.mark.sqlite_only
async def test_a_full_database_loses_nothing(club, caplog):
    db = club.games.store._database._db
    await db.execute_fetchall("PRAGMA max_page_count = 1")
    deals = await asyncio.gather(
        *(club.run(solo.blackjack, user, 10) for user in range(1, 99)), return_exceptions=True
    )
    assert {type(deal) for deal in deals} == {solo.SoloScene, DatabaseUnavailable}
    assert caplog.text.count("disk is full") == 1
    await db.execute_fetchall("PRAGMA max_page_count = 100000")
    for user, deal in enumerate(deals, 1):
        player = await club.player(user)
        assert player is None if isinstance(deal, DatabaseUnavailable) else player.chips == deal.chips
    assert (await club.play(200, "win", bet=10)).chips == 1_010
    assert await club.unbalanced() == []


async def test_work_whose_turn_comes_too_late_is_not_run(club, query):
    with pytest.raises(NotStarted):
        await club.games.store.transact(saving(1), start_by=0)
    assert query("SELECT name FROM players") == []


async def test_columns_that_the_code_does_not_know_change_nothing(club, query):
    for table in ("players", "rounds", "seats", "tallies", "ledger", "tables"):
        query(f"ALTER TABLE {table} ADD COLUMN extra INTEGER NOT NULL DEFAULT 7")
    assert (await club.play(ADA, "win", bet=10)).chips == 1_010
    assert (await club.table(ADA)).round


async def test_a_mistake_in_our_sql_is_not_reported_as_an_outage(club, query):
    query("ALTER TABLE players RENAME COLUMN streak TO run")
    with pytest.raises((sqlite3.OperationalError, psycopg.errors.UndefinedColumn), match="streak"):
        await club.run(solo.blackjack, ADA)


@pytest.mark.sqlite_only
async def test_no_write_commits_alone_after_sqlite_has_ended_the_transaction(club, query):
    query(
        "CREATE TRIGGER failing BEFORE INSERT ON seats BEGIN SELECT RAISE(ROLLBACK, 'as on a full disk'); END"
    )
    with pytest.raises(sqlite3.IntegrityError):
        await club.run(solo.blackjack, ADA)
    assert query("SELECT id FROM rounds") == query("SELECT name FROM players") == []


async def test_a_committed_batch_is_handed_back_even_if_the_next_is_stuck(club, monkeypatch):
    monkeypatch.setattr(commits, "BATCH", 1)
    store, release = club.games.store, asyncio.Event()
    first = asyncio.create_task(store.transact(saving(1)))
    stuck = asyncio.create_task(store.transact(lambda _: release.wait()))
    assert await first == 1
    assert not stuck.done()
    release.set()
    await stuck


@pytest.mark.sqlite_only
async def test_a_batch_that_is_split_and_then_meets_a_lock_keeps_its_order(club, monkeypatch):
    store, order, begins = club.games.store, [], itertools.count()
    begin, locked = store._database.begin, sqlite3.OperationalError("database is locked")
    locked.sqlite_errorname = "SQLITE_BUSY"

    async def sometimes_locked(scopes):
        if next(begins) in (2, 3):
            raise locked
        return await begin(scopes)

    async def note(number, tx):
        order.append(number)

    monkeypatch.setattr(store._database, "begin", sometimes_locked)
    works = [saving(9, then_raise=KeyError()), *(partial(note, number) for number in range(4))]
    await asyncio.gather(*map(store.transact, works), return_exceptions=True)
    assert order == [0, 1, 2, 3]


@pytest.mark.sqlite_only
async def test_a_click_reads_its_settings_player_and_round_in_one_query(club):
    club.stack("KS 2S", dealer="10H 9H", then="2D")
    hand, statements = await club.run(solo.blackjack, ADA), []
    await club.games.store._database._db.set_trace_callback(statements.append)
    await club.press(ADA, hand, "hit")
    assert len([statement for statement in statements if statement.lstrip().startswith("SELECT")]) == 1


async def test_a_change_by_another_program_is_seen_and_not_overwritten(club, query):
    await club.play(ADA, "win")
    query("UPDATE players SET streak = 7, best = 7")
    assert (await club.play(ADA, "win")).streak == 8


async def test_work_that_was_rolled_back_is_not_remembered(club):
    with pytest.raises(KeyError):
        await club.games.store.transact(saving(2, then_raise=KeyError()))
    assert await club.player(2, server=1) is None


async def test_the_clock_and_the_updater_never_hear_of_a_table_that_was_rolled_back(club):
    heard, spoiled = [], []
    club.games.on_table = lambda table, closed: heard.append(table)

    async def open_then_not(ctx, caller):
        if not spoiled:
            spoiled.append(await tables.open_table(ctx, caller))

    async def spoil(ctx, caller):
        raise KeyError

    await asyncio.gather(club.run(open_then_not, ADA), club.run(spoil, ADA), return_exceptions=True)
    assert spoiled
    assert heard == await club.tables() == []


async def test_a_query_sees_every_write_before_it(club):
    async def work(tx):
        seen = [
            len(await tx.tables.in_server(SERVER)),
            await tx.chips.unbalanced(),
            await tx.upkeep.pruned_at(),
        ]
        tx.players.save(SavedPlayer(ADA, 1, "", b"", chips=5))
        seen.append(await tx.chips.unbalanced())
        await tx.upkeep.save_pruned_at(0.1)
        return [*seen, await tx.upkeep.pruned_at()]

    assert await club.games.store.transact(work) == [0, [], None, [(1, ADA)], 0.1]


async def test_a_query_sends_only_the_inserts_that_it_could_see(club, monkeypatch):
    database, sent = club.games.store._database, []
    insert_all = database.insert_all

    async def noting(inserts):
        sent.append([insert.table for insert in inserts])
        await insert_all(inserts)

    async def work(tx):
        tx.players.save(SavedPlayer(ADA, SERVER, "Ada", b"", best=3))
        tx.receipts.keep(1, "test", 0, until=0)
        await tx.puzzle.tries(ADA)
        return await tx.boards.top(SERVER, Board.STREAKS, 5)

    monkeypatch.setattr(database, "insert_all", noting)
    assert [row.name for row in await club.games.store.transact(work)] == ["Ada"]
    assert sent == [["players"], ["receipts"]]


async def test_changing_a_record_changes_nothing_until_it_is_saved(club):
    hand = await club.play(ADA, "win")

    async def meddle(tx):
        player, round = await tx.players.get(SERVER, ADA), await tx.rounds.get(hand.round.number)
        player.streak, round.result = 99, None
        return (await tx.players.get(SERVER, ADA)).streak, (await tx.rounds.get(round.id)).result

    assert await club.games.store.transact(meddle) == (1, hand.round.view)


async def test_a_damaged_round_does_not_keep_its_player_from_being_forgotten(club, query):
    await club.play(ADA, "win")
    query("UPDATE rounds SET result = '{}'")
    await club.forget(ADA)
    assert query("SELECT count(*) FROM players") == [(0,)]
