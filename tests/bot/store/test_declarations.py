"""Holds the tables' declarations against the schema, and the two databases' schemas against each other."""

import re

import pytest
from msgspec import Struct

from bot.store import declarations, open_store
from bot.store.declarations import DECLARED, OnForget, RecordTable
from tests.club import ADA, BEN, SERVER

# A column with a name like these holds somebody's id. A range of ids to reset names nobody.
NAMES_A_USER = re.compile(r"(?!first_|last_)(\w+_)?(user|user_hash|admin|by|player|owner|winner|member)")


@pytest.fixture
async def sqlite(tmp_path, query_on):
    """Runs a query on a new SQLite database."""
    async with open_store(tmp_path / "new.db"):
        pass
    return lambda sql: query_on(tmp_path / "new.db", sql)


def tables_of(sqlite):
    return [name for (name,) in sqlite("SELECT name FROM sqlite_schema WHERE type = 'table'")]


async def test_every_table_of_the_schema_is_declared(sqlite):
    assert sorted(DECLARED) == sorted(tables_of(sqlite)), "Declare it beside its record, in store/queries/."


async def test_each_declaration_fits_its_table(sqlite):
    for name, table in DECLARED.items():
        columns = dict(sqlite(f"SELECT name, pk FROM pragma_table_info('{name}')"))
        assert list(table.key) == sorted(filter(columns.get, columns), key=columns.get), name
        assert set(filter(NAMES_A_USER.fullmatch, columns)) <= table.users.keys() <= columns.keys(), name
        assert table.server == "server" if "server" in columns else table.server in (None, *columns), name
        if isinstance(table, RecordTable):
            assert set(table.kind.__struct_encode_fields__) == columns.keys(), name
        if table.goes_with_player:
            cascades = f"SELECT \"table\" FROM pragma_foreign_key_list('{name}') WHERE on_delete = 'CASCADE'"
            assert ("players",) in sqlite(cascades), name


async def test_the_two_databases_have_the_same_schema(sqlite, template, query_on):
    kinds = {"bigint": "INTEGER", "boolean": "INTEGER", "double precision": "REAL", "bytea": "BLOB"}
    here = {
        (table, column, kind, bool(required or key))
        for table in tables_of(sqlite)
        for column, kind, required, key in sqlite(
            f"SELECT name, type, \"notnull\", pk FROM pragma_table_info('{table}')"
        )
    }
    there = {
        (table, column, kinds.get(kind, kind.upper()), nullable == "NO")
        for table, column, kind, nullable in query_on(
            template,
            """SELECT table_name::text, column_name::text, data_type::text, is_nullable::text
            FROM information_schema.columns WHERE table_schema = current_schema()""",
        )
    }
    # PostgreSQL counts in sequences, is never a backup, and keeps its format and its locks in tables.
    only_here = ["last_round", "last_table", "last_event", "backed_up_at"]
    assert {column[:2] for column in here - there} == {("house", column) for column in only_here}
    assert {column[0] for column in there - here} == {"blackjack_format", "leases"}

    def constrained(kind):
        return query_on(
            template,
            """SELECT conrelid::regclass::text, replace(pg_get_constraintdef(oid), '"', '')
            FROM pg_constraint WHERE contype::text = ?""",
            kind,
        )

    keys = dict(constrained("p"))
    for name, table in DECLARED.items():
        assert not table.key or keys[name] == f"PRIMARY KEY ({', '.join(table.key)})", name
    cascading = {name for name, rule in constrained("f") if "players(server, user) ON DELETE CASCADE" in rule}
    assert cascading == {name for name, table in DECLARED.items() if table.goes_with_player}


class Wish(Struct):
    server: int
    user: int
    day: int


async def test_a_new_table_is_saved_pruned_and_forgotten_by_its_declaration_alone(club, query, monkeypatch):
    """Every column is part of its key, and its users have never played."""
    query('CREATE TABLE wishes (server BIGINT, "user" BIGINT, day BIGINT, PRIMARY KEY (server, "user", day))')
    monkeypatch.setitem(declarations.DECLARED, "wishes", None)  # So that it is taken out again.
    wishes = RecordTable(
        "wishes",
        Wish,
        key=["server", "user", "day"],
        users={"user": OnForget.DELETE_ROW},
        server="server",
        expired="day < :oldest_day",
    )

    async def wish(tx):
        for server, user, day in [
            (SERVER, ADA, 99_999),
            (SERVER, BEN, 99_999),
            (7, BEN, 99_999),
            (7, BEN, 1),
        ]:
            tx._sql.save(wishes, Wish(server, user, day))

    for _ in range(2):
        await club.games.store.transact(wish)
    left = 'SELECT server, "user" FROM wishes ORDER BY 1, 2'
    await club.prune()
    assert query(left) == [(7, BEN), (SERVER, ADA), (SERVER, BEN)]
    await club.forget(ADA)
    assert query(left) == [(7, BEN), (SERVER, BEN)]
    await club.games.store.transact(lambda tx: tx.forgetting.server(SERVER, 10))
    assert query(left) == [(7, BEN)]
