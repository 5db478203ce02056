import asyncio
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest

from bot.store import Scope, check, open_store
from bot.store.queries.players import SavedPlayer
from bot.store.sqlite import scrubbing
from bot.store.sqlite.scrubbing import DAY, HOUR

pytestmark = pytest.mark.sqlite_only

NOW = 1_800_000_000
MINUTE = 60


class Host:
    """A store whose statements are recorded."""

    def __init__(self, store, query):
        self.store, self.query, self.statements = store, query, []
        self.db = store._database._db

    def forget(self, now):
        self.query("UPDATE house SET scrub_due = coalesce(scrub_due, ?)", now + DAY)

    async def rewrites(self, now, idle=0):
        self.statements.clear()
        self.store._played_at = asyncio.get_running_loop().time() - idle
        await self.store.scrub(now)
        return "VACUUM" in self.statements

    async def hours_of_rewrites(self, hours, idle=lambda hour: 0):
        """Somebody is forgotten every ten minutes."""
        found = []
        for minute in range(0, hours * 60, 10):
            self.forget(NOW + minute * MINUTE)
            if await self.rewrites(NOW + minute * MINUTE, idle(minute / 60)):
                found.append(minute / 60)
        return found

    async def start_a_long_rewrite(self):
        """Returns while SQLite is copying the rows."""
        self.query(
            """CREATE TABLE filler AS
            WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 200000) SELECT i FROM n"""
        )
        self.forget(NOW)
        loop, started = asyncio.get_running_loop(), asyncio.Event()

        def dawdle(statement):
            if statement == "VACUUM":
                loop.call_soon_threadsafe(started.set)
                time.sleep(0.3)

        await self.db.set_trace_callback(dawdle)
        task = asyncio.create_task(self.store.scrub(NOW))
        await started.wait()
        return task

    @property
    def pending(self):
        return self.query("SELECT scrub_due FROM house") != [(None,)]


@pytest.fixture
async def host(database, query):
    async with open_store(database) as store:
        host = Host(store, query)
        await host.db.set_trace_callback(host.statements.append)
        yield host


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(scrubbing, "SMALL_BYTES", 0)


async def test_with_nothing_due_it_costs_one_query(host):
    assert not await host.rewrites(NOW)
    assert len(host.statements) == 1


async def test_a_small_file_is_rewritten_at_once_but_once_an_hour_at_most(host):
    assert await host.hours_of_rewrites(3) == [0, 1, 2]
    assert host.pending
    assert await host.rewrites(NOW + 3 * HOUR)
    assert not host.pending


async def test_a_large_file_waits_for_the_night(host, large):
    def idle(hour):
        return 20 * MINUTE if 15 <= hour % 24 < 18 else 1

    assert await host.hours_of_rewrites(48, idle) == [15, 39]


async def test_a_large_file_that_is_never_quiet_is_rewritten_after_about_a_day(host, large):
    assert await host.hours_of_rewrites(56) == [24, 54]


async def test_a_shorter_pause_will_do_as_the_day_runs_out(host, large):
    host.forget(NOW)
    assert not await host.rewrites(NOW + HOUR, idle=MINUTE)
    assert await host.rewrites(NOW + 22 * HOUR, idle=MINUTE)


async def test_a_callers_work_ends_a_pause_and_a_job_does_not(host, large):
    host.forget(NOW)
    for scope, still_pending in [(Scope(1, 2), True), (Scope(1), False)]:
        host.store._played_at -= HOUR
        await host.store.transact(lambda tx: tx.servers.get(1), scope)
        await host.store.scrub(NOW)
        assert host.pending == still_pending


@pytest.mark.parametrize("small_bytes", [0, scrubbing.SMALL_BYTES])
async def test_a_clock_that_was_far_ahead_puts_nothing_off(host, monkeypatch, small_bytes):
    monkeypatch.setattr(scrubbing, "SMALL_BYTES", small_bytes)
    next_year = NOW + 365 * DAY
    host.forget(next_year)
    assert await host.rewrites(next_year, idle=HOUR)
    host.forget(next_year)
    assert await host.rewrites(NOW)


async def test_the_log_is_emptied_even_when_no_rewrite_is_due(host, large, database):
    async def save(tx):
        tx.players.save(SavedPlayer(1, 1, "Forget me", b""))

    await host.store.transact(save)
    await host.store.transact(lambda tx: tx._sql.write("DELETE FROM players"))
    host.forget(NOW)
    log = Path(f"{database}-wal")
    assert b"Forget me" in log.read_bytes()
    assert not await host.rewrites(NOW)
    assert b"Forget me" not in database.read_bytes() + log.read_bytes()


async def test_a_backup_under_way_puts_the_rewrite_off_until_it_ends(host, database):
    with closing(sqlite3.connect(database)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM house").fetchall()
        host.forget(NOW)
        assert not await host.rewrites(NOW)
    assert await host.rewrites(NOW + MINUTE)


@pytest.mark.skipif(not Path("/proc/self/fd").exists(), reason="needs Linux")
async def test_the_rewrites_copy_stays_in_the_databases_folder(host, database, monkeypatch):
    host.query("CREATE TABLE filler AS SELECT zeroblob(5000000) UNION ALL SELECT x''")
    nameless = set()

    def note_nameless_files():
        for link in Path("/proc/self/fd").iterdir():
            with suppress(OSError):
                if (target := link.readlink()).name.endswith("(deleted)"):
                    nameless.add(target)

    note_nameless_files()
    pytests_own = set(nameless)
    watch = host.db.set_progress_handler
    monkeypatch.setattr(
        host.db, "set_progress_handler", lambda _, steps: watch(note_nameless_files, bool(steps))
    )
    host.forget(NOW)
    await host.store.scrub(NOW)
    assert {file.parent for file in nameless - pytests_own} == {database.parent}


async def test_a_stop_gives_the_rewrite_up_and_lets_waiting_work_through(host, database, caplog):
    rewriting = await host.start_a_long_rewrite()
    click = asyncio.create_task(host.store.transact(lambda tx: tx.servers.get(0)))
    host.store.stop_upkeep()
    await asyncio.gather(rewriting, click)
    await host.store.scrub(NOW + 2 * DAY)
    assert host.pending
    assert caplog.text == ""
    await check(database)


async def test_cancelling_stops_sqlite_itself(host):
    host.query("CREATE TABLE dropped AS SELECT zeroblob(5000000)")
    host.query("DROP TABLE dropped")  # It leaves free pages, which a whole rewrite would remove.
    (await host.start_a_long_rewrite()).cancel()
    await host.store.transact(lambda tx: tx.servers.get(0))
    assert host.query("PRAGMA freelist_count") != [(0,)]
