"""Copies every table to or from an SQLite file of the same format, a few thousand rows at a time."""

import sqlite3
from collections.abc import AsyncIterator, Iterable
from typing import Any, get_args

import aiosqlite
import asyncpg

from bot.errors import Problem
from bot.store.address import name_of
from bot.store.database import Series
from bot.store.formats import game_query
from bot.store.postgres import schema
from bot.store.postgres.server import session
from bot.store.progress import COPYING, LOADING, Progress
from bot.store.sqlite import file

ROWS_A_STEP = 5_000
# These are sequences here, and columns of `house` in SQLite.
COUNTERS = [f"last_{counter}" for counter in get_args(Series)]


async def export(url: str, copy: aiosqlite.Connection, progress: Progress) -> None:
    """Fills the empty `copy` with one instant of the database, and locks no player out."""
    async with session(url) as db:
        await db.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL enable_seqscan = on")
        await file.migrate(copy, up_to=await schema.existing_format(db, name_of(url)))
        tables = await _columns(db, copy)
        total = sum([await db.fetchval(f"SELECT count(*) FROM {table}") for table in tables])
        done = 0
        await copy.execute("BEGIN")
        for table, columns in tables.items():
            values = [f'"{column}"' for column in columns]
            names = list(columns)
            if table == "house":
                names += COUNTERS
                values += [f"(SELECT last_value FROM {counter})" for counter in COUNTERS]
            insert = f"INSERT INTO {table} ({_listed(names)}) VALUES ({', '.join('?' * len(names))})"
            await copy.execute(f"DELETE FROM {table}")  # What a migration has put there.
            cursor = await db.cursor(f"SELECT {', '.join(values)} FROM {table}")
            while rows := await cursor.fetch(ROWS_A_STEP):
                try:
                    await copy.executemany(insert, [tuple(row) for row in rows])
                except sqlite3.IntegrityError as error:
                    raise Problem(f"The table {table} of {name_of(url)} has been altered: {error}.") from None
                done += len(rows)
                progress(COPYING, done / total)
        await copy.execute("UPDATE house SET scrub_due = NULL")  # A new file holds no stray copies.
        await copy.commit()


async def holds_a_game(db: asyncpg.Connection, name: str) -> bool:
    return bool(
        await schema.read_format(db, name) and await db.fetch(game_query(await schema.table_names(db)))
    )


async def load(copy: aiosqlite.Connection, db: asyncpg.Connection, progress: Progress) -> None:
    """Replaces every row with those of `copy`. Call it in a transaction, after `schema.migrate`."""
    tables = await _columns(db, copy)
    total = sum([await _value(copy, f"SELECT count(*) FROM {table}") for table in tables])
    done = 0

    async def records(table: str, columns: dict[str, str]) -> AsyncIterator[list[Any]]:
        nonlocal done
        booleans = [place for place, kind in enumerate(columns.values()) if kind == "boolean"]
        async with copy.execute(f"SELECT {_listed(columns)} FROM {table}") as cursor:
            while rows := list(await cursor.fetchmany(ROWS_A_STEP)):
                for row in rows:
                    record = list(row)
                    for place in booleans:
                        record[place] = None if record[place] is None else bool(record[place])
                    yield record
                done += len(rows)
                progress(LOADING, done / total)

    # A foreign key that is added afterwards is checked in one pass, and not row by row.
    foreign_keys = await db.fetch(
        """SELECT conrelid::regclass::text, conname::text, pg_get_constraintdef(oid) FROM pg_constraint
        WHERE contype = 'f'
            AND connamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())"""
    )
    await db.execute(f"SET LOCAL enable_seqscan = on; TRUNCATE {', '.join(tables)}")
    for table, key, _ in foreign_keys:
        await db.execute(f'ALTER TABLE {table} DROP CONSTRAINT "{key}"')
    for table, columns in tables.items():
        await db.copy_records_to_table(table, columns=list(columns), records=records(table, columns))
    for table, key, definition in foreign_keys:
        await db.execute(f'ALTER TABLE {table} ADD CONSTRAINT "{key}" {definition}')
    for counter in COUNTERS:
        await db.execute(
            "SELECT setval($1::text, $2)", counter, await _value(copy, f"SELECT {counter} FROM house")
        )
    await db.execute(f"ANALYZE {', '.join(tables)}")


async def _columns(db: asyncpg.Connection, copy: aiosqlite.Connection) -> dict[str, dict[str, str]]:
    """For each of the game's tables, the type here of each column that both databases have."""
    here, tables = await schema.columns(db), {}
    for table in await file.table_names(copy):
        if table not in here:
            continue  # The owner has added it.
        there = await copy.execute_fetchall("SELECT name FROM pragma_table_info(?)", (table,))
        tables[table] = {column: here[table][column] for (column,) in there if column in here[table]}
    return tables


async def _value(copy: aiosqlite.Connection, sql: str) -> int:
    ((value,),) = await copy.execute_fetchall(sql)
    return int(value)


def _listed(columns: Iterable[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)
