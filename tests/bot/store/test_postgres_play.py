"""Two stores on one database stand for two processes. A wire between a store and the server can fail."""

import asyncio
from contextlib import suppress
from urllib.parse import urlsplit

import asyncpg
import pytest

from bot.games import chips, solo, upkeep
from bot.games.clock import DAY
from bot.store import DIRECT_MESSAGES, DatabaseUnavailable, Scope, commits, open_store
from bot.store.postgres import database as connection
from tests.club import ADA, BEN, Club

pytestmark = pytest.mark.postgres_only


class Wire:
    """Passes a connection's bytes on, unless it is told otherwise."""

    def __init__(self, port):
        self.port = port
        self.lose = []  # For each COMMIT to come: "commit", or "answer".
        self.down = self.silent = False

    async def carry(self, from_store, to_store):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.port)
        losing = None

        async def requests():
            nonlocal losing
            while (data := await from_store.read(2**16)) and not self.down:
                if b"COMMIT\0" in data and self.lose:
                    losing = self.lose.pop()
                if losing == "commit":
                    return
                if not self.silent:
                    to_server.write(data)

        async def answers():
            while (data := await from_server.read(2**16)) and not losing:
                to_store.write(data)

        tasks = [asyncio.create_task(requests()), asyncio.create_task(answers())]
        with suppress(asyncio.CancelledError):
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task, end in zip(tasks, (to_server, to_store), strict=True):
            task.cancel()
            end.close()


@pytest.fixture
def wire(database):
    return Wire(urlsplit(database).port)


@pytest.fixture
async def far_club(wire, database, stack, monkeypatch):
    monkeypatch.setattr(connection, "RECONNECT_SECONDS", 0.02)
    async with await asyncio.start_server(wire.carry, "127.0.0.1", 0) as near_end:
        url = database.replace(f":{wire.port}/", f":{near_end.sockets[0].getsockname()[1]}/")
        async with open_store(url) as store:
            yield Club(store, stack)


@pytest.fixture
async def stores(database):
    async with open_store(database) as first, open_store(database) as second:
        yield first, second


async def still_waits(task):
    """Whether the task is held up, as opposed to slow: it gets far longer than it would need."""
    await asyncio.wait([task], timeout=0.3)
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
    monkeypatch.setattr(connection, "ANSWER_SECONDS", 1)
    await far_club.play(ADA, "win")
    monkeypatch.setattr(commits, "PATIENCE_SECONDS", 0.2)
    setattr(wire, fault, True)
    with pytest.raises(DatabaseUnavailable):
        await far_club.run(solo.blackjack, ADA)
    setattr(wire, fault, False)
    monkeypatch.setattr(commits, "PATIENCE_SECONDS", 10)
    assert (await far_club.play(ADA, "win")).streak == 2
    assert caplog.text.count("Cannot use the database postgresql://127.0.0.1") == 1
    assert "sleeve" not in caplog.text


async def test_a_connection_that_the_server_ended_is_made_again(club, query):
    await club.play(ADA, "win")
    query(
        """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE application_name = 'blackjack' AND datname = current_database()"""
    )
    assert (await club.play(ADA, "win")).streak == 2


async def test_a_connection_that_has_become_read_only_is_replaced(club):
    await club.games.store.ping()
    await club.games.store._database._db.execute("SET default_transaction_read_only = on")
    assert (await club.play(ADA, "win")).streak == 1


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
        with suppress(asyncpg.PostgresError):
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
    started, release = asyncio.Event(), asyncio.Event()

    async def hold(tx):
        started.set()
        await release.wait()

    holding = asyncio.create_task(stores[0].transact(hold, held))
    await started.wait()
    other = asyncio.create_task(stores[1].transact(lambda tx: tx.settings(1), wanted))
    try:
        if waits:
            assert await still_waits(other)
        else:
            await other
    finally:
        release.set()
    await asyncio.gather(holding, other)


async def test_a_frozen_process_loses_its_locks_and_its_work_runs_again(stores, monkeypatch):
    monkeypatch.setattr(connection, "_LIMITS", connection._LIMITS.replace("'5s'", "'300ms'"))
    frozen, thawed, runs = asyncio.Event(), asyncio.Event(), []

    async def freeze(tx):
        runs.append(tx)
        frozen.set()
        await thawed.wait()

    freezing = asyncio.create_task(stores[0].transact(freeze, Scope(1)))
    await frozen.wait()
    await stores[1].transact(lambda tx: tx.settings(1), Scope(1))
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
    monkeypatch.setattr(connection, "_LIMITS", connection._LIMITS.replace("'2s'", "'50ms'"))

    async def take(name):
        async with stores[1].lock(name):
            pass

    with pytest.raises(OSError, match="our own"):
        async with stores[0].lock("sync"):
            waiting = asyncio.create_task(take("sync"))
            await asyncio.gather(take("emojis"), stores[0].ping(), stores[1].ping())
            assert await still_waits(waiting)
            raise OSError("our own")
    await waiting


async def test_a_named_lock_says_when_the_database_is_out_of_reach(far_club, wire, monkeypatch):
    monkeypatch.setattr(commits, "PATIENCE_SECONDS", 0.1)
    wire.down = True
    with pytest.raises(DatabaseUnavailable):
        async with far_club.games.store.lock("sync"):
            pass


def test_only_names_of_values_are_numbered():
    sql = "SELECT :a, ':b', x::int, :b, :a -- it's :c\n, :d"
    assert connection._numbered(sql) == ("SELECT $1, ':b', x::int, $2, $1 -- it's :c\n, $3", ["a", "b", "d"])
