"""Recognising the bot's tables, checking its rights, and bringing the tables up to date."""

from bot.errors import Problem
from bot.store.formats import check_format, game_query, migrations
from bot.store.postgres import locks
from bot.store.postgres.connection import Connection

MIGRATIONS = migrations("bot.store.postgres")
FORMAT_TABLE = "blackjack_format"
_SERVER = """
    SELECT current_setting('server_encoding') AS encoding,
        current_setting('transaction_read_only') AS read_only,
        quote_ident(current_user) AS role, quote_ident(current_schema()) AS schema,
        has_schema_privilege(current_schema(), 'CREATE') AS may_create,
        trim(regexp_replace(current_setting('search_path'), '^.*,', '')) AS last_in_path"""
_RELATIONS = """
    SELECT relname AS name, relkind = 'S' AS is_sequence, relowner::regrole::text AS owner,
        pg_has_role(relowner, 'USAGE') AS owned,
        CASE WHEN relkind = 'S' THEN has_sequence_privilege(oid, 'USAGE') ELSE (
            SELECT bool_and(has_table_privilege(oid, needed))
            FROM unnest('{SELECT,INSERT,UPDATE,DELETE}'::text[]) AS needed) END AS usable
    FROM pg_class WHERE relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
        AND relkind IN ('r', 'p', 'S') AND oid NOT IN (SELECT objid FROM pg_depend WHERE deptype = 'e')
    ORDER BY relname"""  # It leaves out the tables and sequences that an extension has added.


async def table_names(db: Connection) -> list[str]:
    return [row["name"] for row in await db.fetch(_RELATIONS) if not row["is_sequence"]]


async def holds_a_game(db: Connection) -> bool:
    """Whether the bot's tables are there, and hold anything that a restore over them would lose."""
    tables = await table_names(db)
    return FORMAT_TABLE in tables and bool(await db.fetch(game_query(tables)))


async def read_format(db: Connection, name: str) -> int:
    """0 for a database with no tables. Refuses one that this release cannot use."""
    (server,) = await db.fetch(_SERVER)
    if server["encoding"] not in ("UTF8", "SQL_ASCII"):
        raise Problem(
            f"{name} stores text as {server['encoding']}. Create the database with ENCODING 'UTF8'."
        )
    tables = await table_names(db)
    if not tables:
        return 0
    if FORMAT_TABLE not in tables:
        raise Problem(
            f"{name} holds another program's tables, such as {tables[0]}. Give the bot an empty database."
        )
    (row,) = await db.fetch(f"SELECT version FROM {FORMAT_TABLE}")
    check_format(row["version"], max(MIGRATIONS), name)
    return int(row["version"])


async def existing_format(db: Connection, name: str) -> int:
    """Like `read_format`, but refuses a database with no tables."""
    if version := await read_format(db, name):
        return version
    raise Problem(f"{name} has no tables yet. `blackjack run` makes them.")


async def usable_format(db: Connection, name: str) -> int:
    """Like `read_format`, but refuses a user who may not play on the tables, or make those that are due."""
    (server,), relations = await db.fetch(_SERVER), await db.fetch(_RELATIONS)
    role, schema = server["role"], server["schema"] or server["last_in_path"]

    def lacking(right: str, cure: str) -> Problem:
        return Problem(f"The user {role} may not {right} in {name}. As that database's owner, run: {cure};")

    if server["read_only"] == "on":
        raise Problem(
            f"{name} is read-only. Use the URL of the primary server, and check that it is not full."
        )
    if any(row["name"] == FORMAT_TABLE for row in relations) and not all(row["usable"] for row in relations):
        grants = (f"GRANT ALL ON ALL {kind} IN SCHEMA {schema} TO {role}" for kind in ("TABLES", "SEQUENCES"))
        raise lacking("use the tables", "; ".join(grants))
    version = await read_format(db, name)
    if version < max(MIGRATIONS):
        if not server["may_create"]:
            create = "" if server["schema"] else f"CREATE SCHEMA IF NOT EXISTS {schema}; "
            raise lacking("create tables", f"{create}GRANT USAGE, CREATE ON SCHEMA {schema} TO {role}")
        for row in relations:
            if row["name"] == FORMAT_TABLE and not row["owned"]:
                raise lacking("upgrade the tables", f"GRANT {row['owner']} TO {role}")
    return version


async def migrate(db: Connection, name: str) -> int:
    """Returns the format that it found. No other process can write until this transaction ends."""
    db.send(locks.EVERYTHING)
    version = await read_format(db, name)  # Another process may have migrated while this one waited.
    db.send("SET CONSTRAINTS ALL IMMEDIATE")  # PostgreSQL will not alter a table that has checks pending.
    for number, script in MIGRATIONS.items():
        if number > version:
            # A pipeline takes one statement at a time, and EXECUTE takes a whole script.
            db.send(f"DO $do$ BEGIN EXECUTE $script$ {script} $script$; END $do$")
            await db.fetch(f"UPDATE {FORMAT_TABLE} SET version = {number}")
    return version


async def columns(db: Connection) -> dict[str, list[str]]:
    """The columns of each table."""
    found: dict[str, list[str]] = {}
    for row in await db.fetch(
        """SELECT table_name::text, column_name::text FROM information_schema.columns
        WHERE table_schema = current_schema()"""
    ):
        found.setdefault(row["table_name"], []).append(row["column_name"])
    return found
