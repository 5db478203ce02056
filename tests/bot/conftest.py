"""`database` is SQLite. A test in a folder of `ON_BOTH`, or marked `both_databases`, also gets PostgreSQL."""

import os
import sqlite3
from collections import deque
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from bot.games import rounds
from bot.store import open_store
from tests.club import Club
from tests.hands import dealing, stacked
from tools.loopback import postgres as loopback

ON_BOTH = ("games", "store")
NO_POSTGRES = "PostgreSQL's tests were skipped, since its programs (initdb, pg_ctl) are not installed."


def pytest_generate_tests(metafunc):
    test = metafunc.definition
    if "database" not in metafunc.fixturenames or test.get_closest_marker("sqlite_only"):
        return
    on_postgres = pytest.param("postgres", marks=pytest.mark.postgres)
    if test.get_closest_marker("postgres_only"):
        metafunc.parametrize("kind", [on_postgres])
    elif test.get_closest_marker("both_databases") or test.path.parent.name in ON_BOTH:
        metafunc.parametrize("kind", ["sqlite", on_postgres])


def pytest_terminal_summary(terminalreporter):
    if any(NO_POSTGRES in str(report.longrepr) for report in terminalreporter.stats.get("skipped", [])):
        terminalreporter.write_line(NO_POSTGRES, yellow=True)


@pytest.fixture(scope="session")
def postgres_programs():
    if not loopback.programs():
        (pytest.fail if os.environ.get("REQUIRE_POSTGRES") else pytest.skip)(NO_POSTGRES)


@pytest.fixture(scope="session")
def postgres(postgres_programs):
    """The server that tests share. A test that crashes one uses `own_postgres`."""
    with loopback.Postgres.running(fsync=False) as server:
        yield server


@pytest.fixture
def own_postgres(postgres_programs):
    with loopback.Postgres.running() as server:
        yield server


@pytest.fixture(scope="session")
def template(postgres):
    async def migrate(url):
        async with open_store(url):
            return url

    return loopback.wait_for(migrate(postgres.new_database()))


@pytest.fixture
def empty_url(postgres):
    """A PostgreSQL database with no tables."""
    url = postgres.new_database()
    yield url
    postgres.drop(url)


@pytest.fixture
def kind():
    return "sqlite"


@pytest.fixture
def database(kind, tmp_path, request):
    """A path, or a URL."""
    if kind == "sqlite":
        yield tmp_path / "blackjack.db"
    else:
        server = request.getfixturevalue("postgres")
        url = server.new_database(like=request.getfixturevalue("template"))
        yield url
        server.drop(url)


@pytest.fixture(scope="session")
def query_on():
    """Runs one statement on a path or a URL. Mark values with `?`, and quote `"user"`."""

    def query_on(database, sql, *values):
        if not isinstance(database, Path):
            return loopback.query(database, sql, *values)
        with closing(sqlite3.connect(database)) as db, db:
            return db.execute(sql, values).fetchall()

    return query_on


@pytest.fixture
def query(query_on, database):
    return partial(query_on, database)


@pytest.fixture
def stack(monkeypatch):
    """Stacks the next round's deck. A round that nobody stacked is dealt as usual."""
    waiting, tops, shuffled = deque(), {}, rounds._order

    def order(secret, cut, decks):
        if secret not in tops:
            tops[secret] = waiting.popleft() if waiting else None
        return stacked(tops[secret], decks).cards if tops[secret] else shuffled(secret, cut, decks)

    monkeypatch.setattr(rounds, "_order", order)
    return lambda *seats, dealer, then="": waiting.append(dealing(*seats, dealer=dealer, then=then))


@pytest.fixture
async def club(database, stack):
    async with open_store(database) as store:
        yield Club(store, stack)
