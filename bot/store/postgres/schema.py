"""Recognising the bot's tables, and bringing them up to date."""

import asyncpg

from bot.errors import Problem
from bot.store.formats import check_format, migrations
from bot.store.postgres import locks

MIGRATIONS = migrations("bot.store.postgres")
FORMAT_TABLE = "blackjack_format"
_TABLES = """
    SELECT relname FROM pg_class
    WHERE relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
        AND relkind IN ('r', 'p') AND oid NOT IN (SELECT objid FROM pg_depend WHERE deptype = 'e')
    ORDER BY relname"""  # Not those that an extension has added.


async def table_names(db: asyncpg.Connection) -> list[str]:
    return [row["relname"] for row in await db.fetch(_TABLES)]


async def read_format(db: asyncpg.Connection, name: str) -> int:
    """0 for a database with no tables. Refuses one that this release cannot use."""
    if (encoding := db.get_settings().server_encoding) not in ("UTF8", "SQL_ASCII"):
        raise Problem(f"{name} stores text as {encoding}. Create the database with ENCODING 'UTF8'.")
    tables = await table_names(db)
    if not tables:
        return 0
    if FORMAT_TABLE not in tables:
        raise Problem(
            f"{name} holds another program's tables, such as {tables[0]}. Give the bot an empty database."
        )
    version: int = await db.fetchval(f"SELECT version FROM {FORMAT_TABLE}")
    check_format(version, max(MIGRATIONS), name)
    return version


async def existing_format(db: asyncpg.Connection, name: str) -> int:
    """Like `read_format`, but refuses a database with no tables."""
    if version := await read_format(db, name):
        return version
    raise Problem(f"{name} has no tables yet. `blackjack run` makes them.")


async def migrate(db: asyncpg.Connection, name: str) -> int:
    """Returns the format that it found. Call it in a transaction, which then locks out all others."""
    await db.execute(locks.EVERYTHING)
    version = await read_format(db, name)  # Another process may have migrated while this one waited.
    for number, script in MIGRATIONS.items():
        if number > version:
            await db.execute(f"{script}; UPDATE {FORMAT_TABLE} SET version = {number}")
    return version


async def columns(db: asyncpg.Connection) -> dict[str, dict[str, str]]:
    """The type of each column of each table."""
    found: dict[str, dict[str, str]] = {}
    for table, column, kind in await db.fetch(
        """SELECT table_name::text, column_name::text, data_type::text FROM information_schema.columns
        WHERE table_schema = current_schema() ORDER BY ordinal_position"""
    ):
        found.setdefault(table, {})[column] = kind
    return found
