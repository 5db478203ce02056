import asyncio
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.games.clock import DAY, HOUR
from bot.store import Scope, check, open_store
from bot.store.queries.players import SavedPlayer
from bot.store.sqlite import upkeep

pytestmark = pytest.mark.sqlite_only

MINUTE = 60


class Host:
    """A store whose statements are recorded."""

    def __init__(self, store, query):
        self.store, self.query, self.statements = store, query, []
        self.db = store._database._db
        self.now = 0  # The monotonic time.

    def forget(self):
        self.query("UPDATE house SET scrub_due = 1")

    async def rewrites(self, idle=HOUR):
        self.statements.clear()
        self.store._played_at = asyncio.get_running_loop().time() - idle
        await self.store.scrub()
        return "VACUUM" in self.statements

    async def hours_of_rewrites(self, hours, idle):
        """Somebody is forgotten every hour."""
        found = []
        for hour in range(hours):
            self.now = hour * HOUR
            self.forget()
            if await self.rewrites(idle(hour)):
                found.append(hour)
        return found

    async def start_a_long_rewrite(self):
        """Returns while SQLite is copying the rows."""
        self.query(
            """CREATE TABLE filler AS
            WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 200000) SELECT i FROM n"""
        )
        self.forget()
        loop, started = asyncio.get_running_loop(), asyncio.Event()

        def dawdle(statement):
            if statement == "VACUUM":
                loop.call_soon_threadsafe(started.set)
                time.sleep(0.3)

        await self.db.set_trace_callback(dawdle)
        task = asyncio.create_task(self.store.scrub(at_once=True))
        await started.wait()
        return task

    @property
    def pending(self):
        return self.query("SELECT scrub_due FROM house") != [(None,)]


@pytest.fixture
async def host(database, query, monkeypatch):
    async with open_store(database) as store:
        host = Host(store, query)
        monkeypatch.setattr(upkeep, "time", SimpleNamespace(monotonic=lambda: host.now))
        await host.db.set_trace_callback(host.statements.append)
        yield host


async def test_with_nothing_due_it_costs_one_query(host):
    assert not await host.rewrites()
    assert len(host.statements) == 1


async def test_the_file_is_rewritten_once_a_day_at_most(host):
    assert await host.hours_of_rewrites(50, lambda hour: HOUR) == [0, 24, 48]
    assert host.pending


async def test_a_rewrite_waits_for_a_pause(host):
    assert await host.hours_of_rewrites(48, lambda hour: MINUTE if 15 <= hour % 24 < 18 else 1) == [15, 39]


async def test_a_rewrite_puts_the_backups_out_of_date_since_they_may_hold_the_traces(host):
    host.forget()
    assert await host.rewrites()
    assert host.query("SELECT last_event FROM house") == [(1,)]


async def test_a_callers_work_ends_a_pause_and_a_job_does_not(host):
    host.forget()
    for scope, still_pending in [(Scope(1, 2), True), (Scope(1), False)]:
        host.store._played_at -= HOUR
        await host.store.transact(lambda tx: tx.servers.get(1), scope)
        await host.store.scrub()
        assert host.pending == still_pending


async def test_the_log_is_emptied_even_when_no_rewrite_is_due(host, database):
    async def save(tx):
        tx.players.save(SavedPlayer(1, 1, "Forget me", b""))

    await host.store.transact(save)
    await host.store.transact(lambda tx: tx._sql.write("DELETE FROM players"))
    host.forget()
    log = Path(f"{database}-wal")
    assert b"Forget me" in log.read_bytes()
    assert not await host.rewrites(idle=0)
    assert b"Forget me" not in database.read_bytes() + log.read_bytes()


async def test_a_backup_under_way_puts_the_rewrite_off_until_it_ends(host, database):
    with closing(sqlite3.connect(database)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM house").fetchall()
        host.forget()
        assert not await host.rewrites()
    assert await host.rewrites()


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
    host.forget()
    await host.store.scrub(at_once=True)
    assert {file.parent for file in nameless - pytests_own} == {database.parent}


async def test_a_stop_gives_the_rewrite_up_and_lets_waiting_work_through(host, database, caplog):
    rewriting = await host.start_a_long_rewrite()
    click = asyncio.create_task(host.store.transact(lambda tx: tx.servers.get(0)))
    host.store.stop_upkeep()
    await asyncio.gather(rewriting, click)
    host.now += 2 * DAY
    await host.store.scrub(at_once=True)
    assert host.pending
    assert caplog.text == ""
    await check(database)


async def test_cancelling_stops_sqlite_itself(host):
    host.query("CREATE TABLE dropped AS SELECT zeroblob(5000000)")
    host.query("DROP TABLE dropped")  # It leaves free pages, which a whole rewrite would remove.
    (await host.start_a_long_rewrite()).cancel()
    await host.store.transact(lambda tx: tx.servers.get(0))
    assert host.query("PRAGMA freelist_count") != [(0,)]
