import asyncio
import re
import socket
import subprocess
import sys
import traceback

import pytest

from bot.errors import Problem
from bot.store import back_up, check, name_of, open_store
from bot.store.postgres import schema
from tests.club import ADA, Club
from tools.loopback.postgres import PASSWORD, USER, query

pytestmark = pytest.mark.postgres_only

SAME_TYPE = {
    "bigint": "INTEGER",
    "boolean": "INTEGER",
    "double precision": "REAL",
    "text": "TEXT",
    "bytea": "BLOB",
}
# Sequences do the counting, and only a backup is marked.
NOT_IN_POSTGRES = {"last_round", "last_table", "last_event", "backed_up_at"}


async def opens(database):
    async with open_store(database):
        pass


async def refusal(url, attempt=opens):
    with pytest.raises(Problem) as caught:
        await attempt(url)
    assert "sleeve" not in "".join(traceback.format_exception(caught.value, limit=0))
    assert "\n" not in str(caught.value)
    return str(caught.value)


@pytest.fixture
async def in_sqlite(tmp_path, query_on):
    await opens(tmp_path / "twin.db")
    return lambda sql, *values: query_on(tmp_path / "twin.db", sql, *values)


def plain(sql):
    """An expression as both databases write it, but for brackets, casts, quotes and spaces."""
    sql = re.sub(r"--.*|::\w+( precision)?|using btree|public\.", "", (sql or "").lower())
    return re.sub(r"[()\"'\s]", "", sql).replace("<>", "!=").replace("false", "0").replace("true", "1")


async def test_both_databases_have_the_same_columns(query, in_sqlite):
    ours = query(
        """SELECT table_name, column_name, data_type, is_nullable = 'NO', column_default
        FROM information_schema.columns WHERE table_schema = 'public'
            AND table_name NOT IN ('blackjack_format', 'leases')"""
    )
    theirs = in_sqlite(
        """SELECT t.name, c.name, c.type, c."notnull" OR c.pk, c.dflt_value
        FROM sqlite_schema AS t, pragma_table_info(t.name) AS c WHERE t.type = 'table'"""
    )
    assert {(t, c, SAME_TYPE[kind], needed, plain(default)) for t, c, kind, needed, default in ours} == {
        (t, c, kind, needed, plain(default))
        for t, c, kind, needed, default in theirs
        if c not in NOT_IN_POSTGRES
    }
    assert query("SELECT version FROM blackjack_format") == in_sqlite("PRAGMA user_version")


async def test_both_databases_have_the_same_indexes(query, in_sqlite):
    ours = query(
        """SELECT indexdef FROM pg_indexes
        WHERE schemaname = 'public' AND indexname NOT IN (SELECT conname FROM pg_constraint)"""
    )
    theirs = in_sqlite("SELECT sql FROM sqlite_schema WHERE type = 'index' AND sql IS NOT NULL")
    assert {plain(sql) for (sql,) in ours} == {plain(sql) for (sql,) in theirs}


async def test_both_databases_have_the_same_keys(query, in_sqlite):
    ours = query(
        """SELECT conrelid::regclass::text, contype::text, attname, place, confdeltype = 'c'
        FROM pg_constraint, unnest(conkey) WITH ORDINALITY AS key (number, place), pg_attribute
        WHERE connamespace = 'public'::regnamespace AND contype IN ('p', 'u', 'f')
            AND attrelid = conrelid AND attnum = number AND conrelid != 'leases'::regclass"""
    )
    theirs = in_sqlite(
        """WITH t AS (SELECT name FROM sqlite_schema WHERE type = 'table')
        SELECT t.name, 'p', c.name, c.pk, 0 FROM t, pragma_table_info(t.name) AS c WHERE c.pk
        UNION ALL SELECT t.name, 'u', c.name, c.seqno + 1, 0
            FROM t, pragma_index_list(t.name) AS i, pragma_index_info(i.name) AS c WHERE i.origin = 'u'
        UNION ALL SELECT t.name, 'f', k."from", k.seq + 1, k.on_delete = 'CASCADE'
            FROM t, pragma_foreign_key_list(t.name) AS k"""
    )
    assert set(ours) == set(theirs)


async def test_processes_that_start_together_migrate_once(empty_url):
    await asyncio.gather(*(opens(empty_url) for _ in range(4)))
    assert query(empty_url, "SELECT count(*) FROM house") == [(1,)]


async def test_a_migration_applies_whole_or_not_at_all(database, query, monkeypatch):
    newest = max(schema.MIGRATIONS)
    monkeypatch.setitem(schema.MIGRATIONS, newest + 1, "CREATE TABLE extra (a int); SELECT nonsense")
    assert "nonsense" in await refusal(database)
    monkeypatch.setitem(schema.MIGRATIONS, newest + 1, "CREATE TABLE extra (a int)")
    await opens(database)
    assert query("SELECT version FROM blackjack_format") == [(newest + 1,)]


@pytest.mark.parametrize("attempt", [opens, check])
async def test_a_newer_release_is_refused(database, query, attempt):
    query("UPDATE blackjack_format SET version = 99")
    assert "newer release (format 99" in await refusal(database, attempt)


@pytest.mark.parametrize("table", ["recipes", "players"])
async def test_another_programs_tables_are_refused_and_left_alone(empty_url, table):
    query(empty_url, f"CREATE TABLE {table} (name text)")
    assert f"another program's tables, such as {table}" in await refusal(empty_url)
    assert query(empty_url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == [(table,)]


async def test_a_schema_of_its_own_lets_the_bot_share_a_database(empty_url, tmp_path):
    query(empty_url, "CREATE TABLE players (name text)")
    query(empty_url, "CREATE SCHEMA blackjack")
    await opens(f"{empty_url}?search_path=blackjack")
    await back_up(f"{empty_url}?search_path=blackjack", tmp_path / "copy.db")
    assert query(empty_url, "SELECT count(*) FROM blackjack.house") == [(1,)]


async def test_looking_makes_no_tables(empty_url, tmp_path):
    assert await check(empty_url) is False
    assert "no tables yet" in await refusal(empty_url, lambda url: back_up(url, tmp_path / "copy.db"))
    assert list(tmp_path.iterdir()) == []
    assert query(empty_url, "SELECT 1 FROM pg_tables WHERE schemaname = 'public'") == []


async def test_a_database_that_cannot_hold_every_name_is_refused(postgres):
    query(postgres.url(), "CREATE DATABASE latin TEMPLATE template0 ENCODING 'LATIN1'")
    assert "ENCODING 'UTF8'" in await refusal(postgres.url("latin"))


@pytest.fixture
def as_guest(empty_url):
    """The URL of the same database, for a new user with no rights."""
    guest = f"guest_{empty_url.rpartition('/')[2]}"
    query(empty_url, f"CREATE ROLE {guest} LOGIN PASSWORD '{PASSWORD}'")
    query(empty_url, "REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    return empty_url.replace(USER, guest)


async def follow_the_advice(url, owner_url):
    advice = await refusal(url)
    assert advice == await refusal(url, check)
    query(owner_url, advice.partition("run: ")[2])
    return advice


@pytest.mark.parametrize("options", ["", "?schema=new"])
async def test_a_user_who_may_not_make_tables_is_told_the_grant(empty_url, as_guest, options):
    assert "GRANT USAGE, CREATE ON SCHEMA" in await follow_the_advice(as_guest + options, empty_url)
    await opens(as_guest + options)


async def test_a_user_who_may_not_use_or_upgrade_the_tables_is_told_the_grants(
    empty_url, as_guest, monkeypatch, stack
):
    await opens(empty_url)
    assert "may not use the tables" in await follow_the_advice(as_guest, empty_url)
    async with open_store(as_guest) as store:
        assert (await Club(store, stack).play(ADA, "win", bet=10)).chips == 1_010
    monkeypatch.setitem(schema.MIGRATIONS, max(schema.MIGRATIONS) + 1, "ALTER TABLE house ADD extra int")
    assert "may not create tables" in await follow_the_advice(as_guest, empty_url)
    assert "may not upgrade" in await follow_the_advice(as_guest, empty_url)
    await opens(as_guest)


async def test_a_server_that_is_too_old_is_named(database, monkeypatch):
    monkeypatch.setattr("bot.store.postgres.server.OLDEST", 99)
    assert "needs 99 or later" in await refusal(database)


async def test_a_database_that_is_read_only_is_named(database):
    assert "read-only" in await refusal(f"{database}?transaction_read_only=on", check)


@pytest.mark.parametrize(
    ("mistake", "says"),
    [
        (lambda url: url.replace(PASSWORD, "other-sleeve"), "refused the user or the password"),
        (lambda url: url.replace(f":{PASSWORD}", ""), "refused the user or the password"),
        (lambda url: url.replace(USER, "nobody"), "refused the user or the password"),
        (
            lambda url: url.replace(f":{PASSWORD}", "") + "?password=sleeve",
            "refused the user or the password",
        ),
        (lambda url: url + "_typo", "There is no database"),
        (lambda url: url + "?channel_binding=require", "channel binding"),
        (lambda url: url + "?sslmode=sometimes", "sslmode"),
        (lambda url: url + "?sslmode=require", "SSL"),
        (lambda url: url + "?sleeve", "cannot be read"),
    ],
)
async def test_a_mistake_in_the_url_is_named(postgres, mistake, says):
    assert says in await refusal(mistake(postgres.url()))


async def test_a_server_that_is_down_or_silent_is_named(monkeypatch):
    monkeypatch.setattr("psycopg.connection.timeout_from_conninfo", lambda _: 0.2)  # Its least is 2 s.
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{ours.getsockname()[1]}/game"
        assert f"Cannot reach postgres://{place}: " in await refusal(f"postgres://u:{PASSWORD}@{place}")
        ours.listen()
        assert "does not answer" in await refusal(f"postgres://u:{PASSWORD}@{place}")


@pytest.mark.parametrize("start", ["a@", "a/", "12/", "a?", "12?", "a@b/", "a@b?", "a,b/", "\n"])
def test_a_password_that_breaks_the_url_is_not_shown(start):
    with pytest.raises(Problem, match="%40") as caught:
        name_of(f"postgresql://dealer:{start}sleeve@host/game")
    assert "sleeve" not in str(caught.value)


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("postgres://u:a%40sleeve@host:5432/game?sslmode=require", "postgres://host:5432/game"),
        ("postgresql://u:a:sleeve,@[::1]:1,other/game", "postgresql://[::1]:1,other/game"),
        ("postgresql://u:sleeve@/game?host=/a/socket", "postgresql:///game"),
        ("postgresql://u:12#[sleeve@host/game", "postgresql://host/game"),
        ("postgresql:///game?password=sleeve", "postgresql:///game"),
    ],
)
def test_a_name_says_where_and_no_more(url, name):
    assert name_of(url) == name


def test_without_the_extra_sqlite_works_and_a_url_says_how_to_install_it(tmp_path):
    def blackjack(database):
        script = "import sys; sys.modules['psycopg'] = None; from bot.cli import main; main()"
        (tmp_path / "config.toml").write_text(f"database = '{database}'")
        command = [sys.executable, "-c", script, "backup", "copy.db", "--config", tmp_path / "config.toml"]
        return subprocess.run(command, capture_output=True, text=True).stderr

    assert "There is no database at" in blackjack("game.db")
    assert 'pip install ".[postgres]"' in blackjack("postgresql://u:sleeve@127.0.0.1/game")
