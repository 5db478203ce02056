"""Copies every table to or from an SQLite file of the same format, a few thousand rows at a time."""

import sqlite3
from collections.abc import Iterable
from typing import get_args

import aiosqlite

from bot.errors import Problem
from bot.store.address import name_of
from bot.store.backups.progress import COPYING, LOADING, Progress
from bot.store.database import Series
from bot.store.postgres import schema
from bot.store.postgres.connection import Connection
from bot.store.postgres.server import session
from bot.store.sqlite import file

ROWS_A_STEP = 5_000
# These are sequences in PostgreSQL, and columns of `house` in SQLite.
COUNTERS = [f"last_{counter}" for counter in get_args(Series)]


async def export(url: str, copy: aiosqlite.Connection, progress: Progress) -> None:
    """Fills the empty `copy` with one instant of the database, and locks no player out."""
    async with session(url, read_only=True) as db:
        await file.migrate(copy, up_to=await schema.existing_format(db, name_of(url)))
        tables = await _columns(db, copy)
        total = sum([(await db.fetch(f"SELECT count(*) FROM {table}"))[0]["count"] for table in tables])
        done = 0
        await copy.execute("BEGIN")
        for table, columns in tables.items():
            values = [f'"{column}"' for column in columns]
            names = list(columns)
            if table == "house":
                names += COUNTERS
                values += [f"(SELECT last_value FROM {counter}) AS {counter}" for counter in COUNTERS]
            insert = f"INSERT INTO {table} ({_listed(names)}) VALUES ({', '.join('?' * len(names))})"
            await copy.execute(f"DELETE FROM {table}")  # A migration may have put rows there.
            db.send(f"DECLARE all_{table} NO SCROLL CURSOR FOR SELECT {', '.join(values)} FROM {table}")
            while rows := await db.fetch(f"FETCH {ROWS_A_STEP} FROM all_{table}"):
                try:
                    await copy.executemany(insert, [tuple(row.values()) for row in rows])
                except sqlite3.IntegrityError as error:
                    raise Problem(f"The table {table} of {name_of(url)} has been altered: {error}.") from None
                done += len(rows)
                progress(COPYING, done / total)
        await copy.execute("UPDATE house SET scrub_due = NULL")  # A new file holds no stray copies.
        await copy.commit()


async def load(copy: aiosqlite.Connection, db: Connection, progress: Progress) -> None:
    """Replaces every row with those of `copy`. Call it after `schema.migrate`."""
    tables = await _columns(db, copy)
    total = sum([await _value(copy, f"SELECT count(*) FROM {table}") for table in tables])
    done = 0
    # A foreign key that is added afterwards is checked in one pass, and not row by row.
    foreign_keys = await db.fetch(
        """SELECT conrelid::regclass::text AS table, conname AS name, pg_get_constraintdef(oid) AS definition
        FROM pg_constraint WHERE contype = 'f'
            AND connamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())"""
    )
    for key in foreign_keys:
        db.send('ALTER TABLE {table} DROP CONSTRAINT "{name}"'.format_map(key))
    await db.fetch(f"TRUNCATE {', '.join(tables)}")
    for table, columns in tables.items():
        async with copy.execute(f"SELECT {_listed(columns)} FROM {table}") as cursor:
            while rows := list(await cursor.fetchmany(ROWS_A_STEP)):
                db.copy(f"COPY {table} ({_listed(columns)}) FROM STDIN", rows)
                done += len(rows)
                progress(LOADING, done / total)
    for key in foreign_keys:
        await db.fetch('ALTER TABLE {table} ADD CONSTRAINT "{name}" {definition}'.format_map(key))
    for counter in COUNTERS:
        # The sequence always moves on, so that a running bot drops the numbers that it has drawn ahead.
        last = await _value(copy, f"SELECT {counter} FROM house")
        db.send(
            "SELECT setval(:counter, greatest(:last, nextval(:counter)))", {"counter": counter, "last": last}
        )
    await db.fetch(f"ANALYZE {', '.join(tables)}")


async def _columns(db: Connection, copy: aiosqlite.Connection) -> dict[str, list[str]]:
    """For each of the game's tables, the columns that both databases have."""
    here, tables = await schema.columns(db), {}
    for table in await file.table_names(copy):
        if table not in here:
            continue  # The host has added this table to the file.
        there = await copy.execute_fetchall("SELECT name FROM pragma_table_info(?)", (table,))
        tables[table] = [column for (column,) in there if column in here[table]]
    return tables


async def _value(copy: aiosqlite.Connection, sql: str) -> int:
    ((value,),) = await copy.execute_fetchall(sql)
    return int(value)


def _listed(columns: Iterable[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)
