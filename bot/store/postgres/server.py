"""Connecting to the server, starting a transaction, and naming what goes wrong."""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

import psycopg
from psycopg.conninfo import make_conninfo

from bot.errors import Problem
from bot.faults import log
from bot.store.address import name_of
from bot.store.database import Row
from bot.store.postgres.connection import Connection
from bot.store.postgres.url import Url, read_url

DRIVER_ERRORS = (OSError, psycopg.Error)
OLDEST = 13
ANSWER_SECONDS = 12.0
LONGEST_SECONDS = 3_600  # For one statement of a migration, a backup or a restore.
_DEFAULTS = {"connect_timeout": "10", "keepalives_idle": "600", "fallback_application_name": "blackjack"}
_SESSION = {
    "lock_timeout": "60s",
    "statement_timeout": f"{LONGEST_SECONDS}s",
    "idle_in_transaction_session_timeout": "60s",
}
# Applies each setting that the server knows, until the transaction ends, and returns their names.
_SET = """
    SELECT key, set_config(key, value, true) FROM json_each_text(:settings)
    WHERE current_setting(key, true) IS NOT NULL"""
# Advice for a failure to connect. Such an error has no code, so each key is a pattern for its text.
_ADVICE = {
    "authentication failed|no password supplied": (
        "{name} refused the user or the password. Check both in the URL."
    ),
    'database ".*" does not exist|no such database': (
        "There is no database {name}. Create it, or correct its name in the URL."
    ),
    "certificate verify failed|root certificate file": (
        "Cannot verify {name}: {cause}. Download its CA's certificate, and add sslrootcert=FILE to the URL."
    ),
    "Is the server running|timeout expired|resolve host": (
        "Cannot reach {name}: {cause}. Check the host and the port, and that PostgreSQL runs."
    ),
    "": "Cannot connect to {name}: {cause}.",
}


async def connect(url: Url) -> Connection:
    """Raises one of `DRIVER_ERRORS` if the server cannot be reached in time, or refuses."""
    options = make_conninfo("", **_DEFAULTS | url.libpq | {"client_encoding": "UTF8"})
    db = await asyncio.to_thread(lambda: psycopg.connect(options, autocommit=True, prepare_threshold=None))
    return Connection(db, ANSWER_SECONDS)


def begin(db: Connection, url: Url, settings: dict[str, str], read_only: bool = False) -> list[Row]:
    """Queues the start of a transaction. A read-only one sees the database as it was at one instant."""
    db.send(f"BEGIN ISOLATION LEVEL {'REPEATABLE READ READ ONLY' if read_only else 'READ COMMITTED'}")
    ours = {"synchronous_commit": "on", "jit": "off", **settings}
    return db.send(_SET, {"settings": json.dumps(url.others | ours)})


@asynccontextmanager
async def session(address: str, read_only: bool = False) -> AsyncIterator[Connection]:
    """One transaction for one task, such as a backup. Whatever goes wrong is raised as a `Problem`."""
    name, url = name_of(address), read_url(address)
    try:
        db = await connect(url)
    except DRIVER_ERRORS as error:
        advice = next(advice for words, advice in _ADVICE.items() if re.search(words, str(error)))
        raise Problem(advice.format(name=name, cause=cause_of(error))) from None
    try:
        with closing(db):
            if db.server_version < OLDEST:
                raise Problem(f"{name} is PostgreSQL {db.server_version}. The bot needs {OLDEST} or later.")
            known = begin(db, url, _SESSION, read_only)
            await db.trip()
            if ignored := url.others.keys() - {row["key"] for row in known}:
                log.info("These options in the database's URL are ignored: %s", ", ".join(sorted(ignored)))
            db.seconds = LONGEST_SECONDS
            yield db
            await db.fetch("COMMIT")
    except DRIVER_ERRORS as error:
        raise Problem(f"Cannot use the database {name}: {cause_of(error)}.") from None


def cause_of(error: Exception) -> str:
    """The error's first line. The server's details are left out, since they may quote a row."""
    if isinstance(error, TimeoutError | psycopg.errors.ConnectionTimeout):
        return "it does not answer"
    line = str(error).partition("\n")[0].rstrip(".")
    return re.sub(r"^(connection .*? failed: |connection failed: )+((FATAL|ERROR): +)?", "", line)
