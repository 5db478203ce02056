"""Two stores on one database stand for two processes. A wire between a store and the server can fail."""

import asyncio
from contextlib import asynccontextmanager, suppress

import psycopg
import pytest

from bot.backups.restoring import restore
from bot.games import chips, solo, table_rounds, tables, upkeep
from bot.games.clock import DAY
from bot.store import DatabaseUnavailable, Scope, back_up, commits, open_store
from bot.store.postgres import connection, leases, server
from bot.store.postgres import database as postgres_database
from bot.store.queries.servers import DIRECT_MESSAGES
from tests.club import ADA, BEN, SERVER, Club
from tools.loopback.wire import Wire

pytestmark = pytest.mark.postgres_only


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(postgres_database, "RECONNECT_SECONDS", 0.02)
    monkeypatch.setattr(leases, "ASK_EVERY_SECONDS", 0.02)


@pytest.fixture
async def wire(database):
    async with Wire(database).laid() as wire:
        yield wire


@pytest.fixture
async def far_club(wire, stack):
    async with open_store(wire.url) as store:
        yield Club(store, stack)


@pytest.fixture
async def stores(database):
    async with open_store(database) as first, open_store(database) as second:
        yield first, second


async def nothing(tx):
    pass


@asynccontextmanager
async def holding(store, scope):
    """Keeps a transaction open, and with it the scope's locks."""
    started, release = asyncio.Event(), asyncio.Event()

    async def hold(tx):
        started.set()
        await release.wait()

    task = asyncio.create_task(store.transact(hold, scope))
    await started.wait()
    try:
        yield
    finally:
        release.set()
        await task


async def still_waits(task):
    """Whether the task is held up, as opposed to slow: it gets far longer than it would need."""
    await asyncio.wait([task], timeout=0.2)
    return not task.done()


@pytest.mark.parametrize("lost", ["commit", "answer"])
async def test_a_move_counts_once_when_its_commit_or_the_answer_is_lost(far_club, wire, query, lost):
    for _ in range(3):  # Each try at a newcomer's first deal has a deck of its own.
        far_club.stack("2S 3S", dealer="10H 9H", then="4S 5S")
    wire.lose = [lost] * 2
    hand = await far_club.run(solo.blackjack, ADA, 10)
    wire.lose += [lost]
    hand = await far_club.press(ADA, hand, "hit")
    wire.lose += [lost]
    assert (await far_club.run(chips.daily, ADA)).chips == 1_490
    assert wire.lose == []
    assert hand.round.revision == 1
    assert query("SELECT count(*) FROM rounds") == [(1,)]
    assert query("SELECT amount FROM ledger ORDER BY event") == [(1_000,), (-10,), (500,)]


async def test_work_that_may_be_committed_is_never_said_not_to_have_started(far_club, wire, query):
    loop, runs = asyncio.get_running_loop(), []
    start_by = loop.time() + 0.5

    async def slow_daily(ctx, caller):
        runs.append(await chips.daily(ctx, caller))
        await asyncio.sleep(start_by - loop.time())
        return runs[-1]

    wire.lose = ["answer"]
    assert (await far_club.games.run(slow_daily, far_club.caller(ADA), start_by=start_by)).given == 500
    assert len(runs) == 2
    assert query("SELECT chips FROM players") == [(1_500,)]


@pytest.mark.parametrize("lost", ["commit", "answer"])
async def test_the_clock_hears_of_a_table_whose_commit_or_answer_was_lost(far_club, wire, lost):
    heard = []
    far_club.games.on_table = lambda table, closed: heard.append((table.id, closed))
    wire.lose = [lost]
    table = (await far_club.run(tables.open_table, ADA)).table
    wire.lose = [lost]
    await far_club.games.run_without_caller(table_rounds.time_is_up, table, server=SERVER)
    assert heard == [(table.id, False), (table.id, True)]


async def test_a_click_waits_through_a_short_outage(far_club, wire, caplog):
    await far_club.play(ADA, "win")
    wire.down = True
    playing = asyncio.create_task(far_club.play(ADA, "win"))
    assert await still_waits(playing)
    wire.down = False
    assert (await playing).streak == 2
    assert caplog.text == ""


@pytest.mark.parametrize("fault", ["down", "silent"])
async def test_after_a_long_outage_the_click_fails_and_play_goes_on(
    far_club, wire, monkeypatch, caplog, fault
):
    await far_club.play(ADA, "win")
    monkeypatch.setattr(postgres_database, "FIRST_ANSWER_SECONDS", 0.3)
    monkeypatch.setattr(commits, "PATIENCE_SECONDS", 0.2)
    setattr(wire, fault, True)
    with pytest.raises(DatabaseUnavailable):
        await far_club.run(solo.blackjack, ADA)
    assert not far_club.games.store.answering
    setattr(wire, fault, False)
    monkeypatch.setattr(commits, "PATIENCE_SECONDS", 10)
    assert (await far_club.play(ADA, "win")).streak == 2
    assert caplog.text.count("Cannot use the database postgresql://127.0.0.1") == 1
    assert "sleeve" not in caplog.text
    assert far_club.games.store.answering


async def test_the_first_click_after_a_connection_was_dropped_in_silence_is_answered(
    far_club, wire, monkeypatch, caplog
):
    assert postgres_database.FIRST_ANSWER_SECONDS < commits.PATIENCE_SECONDS / 2
    await far_club.play(ADA, "win")
    monkeypatch.setattr(postgres_database, "FIRST_ANSWER_SECONDS", 0.3)
    monkeypatch.setattr(server, "ANSWER_SECONDS", 60)
    wire.forget_connections()
    assert (await asyncio.wait_for(far_club.play(ADA, "win"), commits.PATIENCE_SECONDS)).streak == 2
    assert caplog.text == ""


async def test_a_connection_that_the_server_ended_is_made_again(club, query):
    await club.play(ADA, "win")
    query(
        """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE application_name = 'blackjack' AND datname = current_database()"""
    )
    assert (await club.play(ADA, "win")).streak == 2


async def test_a_connection_that_has_become_read_only_is_replaced(club):
    await club.play(ADA, "win")
    await club.games.store._database._db.fetch("SET default_transaction_read_only = on")
    assert (await club.play(ADA, "win")).streak == 2


async def test_a_full_disk_is_told_at_once(club, query, caplog):
    query(
        """CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN RAISE disk_full USING MESSAGE = ''No space'', DETAIL = NEW.name; END'"""
    )
    query("CREATE TRIGGER full_disk BEFORE INSERT ON players FOR EACH ROW EXECUTE FUNCTION full_disk()")
    with pytest.raises(DatabaseUnavailable):
        await club.run(solo.blackjack, ADA)
    assert "No space" in caplog.text
    assert "Ada" not in caplog.text


async def test_a_failure_that_work_swallows_is_not_taken_for_a_commit(club):
    async def work(tx):
        with suppress(psycopg.Error):
            await tx._sql.read("SELECT 1 / 0")

    with pytest.raises(RuntimeError, match="rolled it back"):
        await club.games.store.transact(work)


@pytest.mark.parametrize(
    ("held", "wanted", "waits"),
    [
        (Scope(1, ADA), Scope(1, BEN), True),
        (Scope(1, ADA), Scope(2, ADA), True),
        (Scope(1, ADA), Scope(1), True),
        (Scope(1, ADA), Scope(2, BEN, everything=True), True),
        (Scope(1, ADA, everything=True), Scope(), True),
        (Scope(), Scope(), True),
        (Scope(1, 2), Scope(2, 1), False),
        (Scope(DIRECT_MESSAGES, ADA), Scope(DIRECT_MESSAGES, BEN), False),
        (Scope(), Scope(1, ADA), False),
    ],
)
async def test_work_waits_only_for_work_on_the_same_rows(stores, held, wanted, waits):
    async with holding(stores[0], held):
        other = asyncio.create_task(stores[1].transact(nothing, wanted))
        if waits:
            assert await still_waits(other)
        else:
            await other
    await other


@pytest.mark.parametrize("lock", ["(100)", "(-1)", "(21, 0)"])
async def test_the_locks_of_an_older_release_hold(club, database, lock):
    with psycopg.connect(database) as older:
        older.execute(f"SELECT pg_advisory_xact_lock{lock}")
        playing = asyncio.create_task(club.play(ADA, "win"))
        assert await still_waits(playing)
    assert (await playing).streak == 1


async def test_a_lock_on_one_server_delays_no_other_however_much_waits_for_it(stores, monkeypatch):
    monkeypatch.setitem(postgres_database._SETTINGS, "idle_in_transaction_session_timeout", "60s")
    async with holding(stores[0], Scope(1)):
        stuck = [stores[1].transact(nothing, Scope(1, user)) for user in range(10, 10 + 3 * commits.BATCH)]
        stuck = [asyncio.create_task(work) for work in stuck]
        for _ in range(5):
            await stores[1].transact(nothing, Scope(2, ADA))
        assert not any(work.done() for work in stuck)
    await asyncio.gather(*stuck)


async def test_forgetme_waits_aside_for_a_transaction_that_is_stuck(stores, monkeypatch):
    monkeypatch.setitem(postgres_database._SETTINGS, "lock_timeout", "60s")
    async with holding(stores[0], Scope(1)):
        await asyncio.sleep(1)  # By the server's clock, which cannot be moved.
        forgetting = asyncio.create_task(stores[1].transact(nothing, Scope(3, BEN, everything=True)))
        assert await still_waits(forgetting)
        await stores[1].transact(nothing, Scope(2, ADA))
        assert not forgetting.done()
    await forgetting


async def test_a_wait_for_a_lock_has_a_limit(stores, monkeypatch, caplog):
    monkeypatch.setattr(commits, "PATIENCE_SECONDS", 0.1)
    async with holding(stores[0], Scope(1)):
        with pytest.raises(DatabaseUnavailable):
            await stores[1].transact(nothing, Scope(1))
    assert "another process keeps" in caplog.text
    assert stores[1].answering


async def test_a_frozen_process_loses_its_locks_and_its_work_runs_again(stores, monkeypatch):
    monkeypatch.setitem(postgres_database._SETTINGS, "idle_in_transaction_session_timeout", "300ms")
    frozen, thawed, runs = asyncio.Event(), asyncio.Event(), []

    async def freeze(tx):
        runs.append(tx)
        frozen.set()
        await thawed.wait()

    freezing = asyncio.create_task(stores[0].transact(freeze, Scope(1)))
    await frozen.wait()
    await stores[1].transact(lambda tx: tx.servers.get(1), Scope(1))
    thawed.set()
    await freezing
    assert len(runs) >= 2


async def test_numbers_rise_whichever_process_draws_them(stores):
    async def three(tx):
        return [await tx.next_number("event") for _ in range(3)]

    numbers = []
    for store in stores * 3:
        for drawn in await asyncio.gather(*(store.transact(three, Scope(1, user)) for user in range(1, 6))):
            numbers += drawn
    assert numbers == sorted(set(numbers))


async def test_a_process_alone_skips_no_hand_number_and_draws_more_when_it_runs_out(club):
    async def many(tx):
        return [await tx.next_number("round") for _ in range(9)]

    assert [(await club.play(ADA, "win")).round.number for _ in range(3)] == [1, 2, 3]
    assert await club.games.store.transact(many) == list(range(4, 13))


async def test_two_processes_prune_at_once_and_every_ledger_balances(stores, stack, monkeypatch, query):
    monkeypatch.setattr(upkeep, "PRUNE_STEP", 3)
    clubs = [Club(store, stack) for store in stores]
    for user in range(1, 9):
        await clubs[0].play(user, "win lose win", bet=10)

    async def prune(club):
        club.now += 100 * DAY
        while await club.games.run_without_caller(upkeep.prune, club.now, 90):
            pass

    await asyncio.gather(*map(prune, clubs))
    assert query("SELECT reason, amount FROM ledger") == [("carried", 1_010)] * 8


async def test_a_named_lock_is_held_by_one_process_at_a_time_and_holds_up_no_click(stores, monkeypatch):
    monkeypatch.setattr(leases, "LEASE_SECONDS", 0.6)

    async def take(name):
        async with stores[1].lock(name):
            pass

    with pytest.raises(OSError, match="our own"):
        async with stores[0].lock("sync"):
            waiting = asyncio.create_task(take("sync"))
            await asyncio.gather(take("emojis"), *(store.transact(nothing) for store in stores))
            await asyncio.sleep(leases.LEASE_SECONDS)  # So it has been renewed.
            assert await still_waits(waiting)
            raise OSError("our own")
    await waiting


async def test_a_named_lock_expires_with_its_holder_and_is_given_back_in_a_stop(database, query):
    query("INSERT INTO leases VALUES ('sync', 'a dead process', date_part('epoch', now()) + 0.3)")
    held = asyncio.Event()

    async def hold(store):
        async with store.lock("sync"):
            held.set()
            await asyncio.Future()

    async with open_store(database) as store:
        task = asyncio.create_task(hold(store))
        await held.wait()
        task.cancel()
        await asyncio.wait([task])
    assert query("SELECT * FROM leases") == []


async def test_a_named_lock_says_when_the_database_is_out_of_reach(far_club, wire, monkeypatch):
    monkeypatch.setattr(commits, "PATIENCE_SECONDS", 0.1)
    wire.down = True
    with pytest.raises(DatabaseUnavailable):
        async with far_club.games.store.lock("sync"):
            pass


async def test_nul_in_text_is_stored_as_the_release_stored_it(club, query):
    await club.run(solo.blackjack, ADA, None, "a\0b\uffff0")
    assert query("SELECT cut FROM rounds") == [("a\uffff0b\uffff10",)]
    assert (await club.games.store.transact(lambda tx: tx.rounds.get(1))).cut == "a\0b\uffff0"


def test_play_needs_nothing_that_the_default_event_loop_of_windows_lacks(database, stack, tmp_path):
    class Proactor(asyncio.SelectorEventLoop):
        add_reader = add_writer = None

    async def play():
        async with open_store(database) as store:
            await back_up(database, tmp_path / "empty.db")
            await restore(tmp_path / "empty.db", database)
            return await Club(store, stack).play(ADA, "win")

    with asyncio.Runner(loop_factory=Proactor) as runner:
        assert runner.run(play()).streak == 1


def test_only_names_of_values_are_numbered():
    sql = "SELECT :a, ':b', x::int, :b, :a -- it's :c\n, :d"
    assert connection._numbered(sql) == (b"SELECT $1, ':b', x::int, $2, $1 -- it's :c\n, $3", ["a", "b", "d"])
