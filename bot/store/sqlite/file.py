"""The database as a file: recognising it, opening it and bringing it up to date."""

import asyncio
import secrets
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractContextManager, AsyncExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Any

import aiosqlite
import filelock

from bot.errors import Problem
from bot.faults import log
from bot.store.formats import check_format, migrations
from rules.shuffle import SECRET_BYTES

APPLICATION_ID = int.from_bytes(b"BJ21")
MIGRATIONS = list(migrations("bot.store.sqlite").values())
BUSY_MILLISECONDS = 500
MINIMUM_SQLITE = (3, 37)
# More than the bot can deal. A restore skips this many numbers for each second of the backup's age.
_ROUNDS_A_SECOND = 1_000
_RESTORE = "Put a backup in its place, or move it away to start afresh."


@asynccontextmanager
async def open_for_play(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    """The one connection that writes. Older SQLite can corrupt a WAL that two connections write."""
    async with AsyncExitStack() as stack:
        with named_errors(path):
            real = path.resolve()
            header = read_header(path) if real.exists() else b""
            stack.enter_context(locked(path))
            if is_new := not real.exists():
                real.touch(0o600)  # It holds the secrets of hands yet to be played.
            elif is_backup(header):
                set_aside_log(real)
            db = await stack.enter_async_context(connect(real))
            await _prepare(db, path)
        # This line gives away a wrong folder, or a wiped disk.
        log.info("The database is %s%s", real, ". It is new, and empty." if is_new else "")
        yield db


@asynccontextmanager
async def open_as_it_is(path: Path, advice: str = _RESTORE) -> AsyncIterator[aiosqlite.Connection]:
    """Reads one instant of the file, in whatever format it has. Safe beside a running bot."""
    with named_errors(path, advice):
        if not path.exists() or not read_header(path):
            raise Problem(f"There is no database at {path}. `blackjack run` makes one.")
        async with connect(f"{path.resolve().as_uri()}?mode=ro") as db:
            await db.execute("BEGIN")
            check_format(await _pragma(db, "user_version"), len(MIGRATIONS), path)
            yield db


@asynccontextmanager
async def open_for_reading(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    """Like `open_as_it_is`, but a file in an older format is read through a migrated copy."""
    async with open_as_it_is(path) as db:
        if await _pragma(db, "user_version") == len(MIGRATIONS):
            yield db
        else:
            async with temporary_beside(path) as copy:
                await db.backup(copy)
                await migrate(copy)
                yield copy


@asynccontextmanager
async def temporary_beside(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    """An empty database with no name, which even a killed process does not leave behind."""
    async with connect("") as db:
        await _keep_temporary_files_beside(db, path)
        yield db


@asynccontextmanager
async def connect(target: Path | str) -> AsyncIterator[aiosqlite.Connection]:
    """Opens a path or a `file:` URI. Leaving the block does not wait for a long statement to end."""
    if sqlite3.sqlite_version_info < MINIMUM_SQLITE:
        raise Problem(f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs 3.37 or later.")
    async with aiosqlite.connect(target, isolation_level=None, uri=isinstance(target, str)) as db:
        try:
            yield db
        except asyncio.CancelledError:
            await db.interrupt()
            raise


def locked(path: Path) -> AbstractContextManager[object]:
    """Takes the lock that makes a process the file's only writer. It makes the folder if need be."""
    real = path.resolve()
    real.parent.mkdir(parents=True, exist_ok=True)
    try:
        return filelock.FileLock(f"{real}.lock").acquire(timeout=0)
    except filelock.Timeout:
        raise Problem(f"Another copy of the bot is running on {path}. Stop it first.") from None


async def migrate(db: aiosqlite.Connection, up_to: int | None = None) -> None:
    """Brings the database to that format, or else to the newest."""
    await db.executescript("PRAGMA secure_delete = ON")  # A table that is rebuilt leaves no old rows behind.
    version = await _pragma(db, "user_version")
    for number, script in enumerate(MIGRATIONS[version:up_to], version + 1):
        await db.executescript(
            f"BEGIN IMMEDIATE; {script}; PRAGMA application_id = {APPLICATION_ID}; "
            f"PRAGMA user_version = {number}; COMMIT"
        )


async def table_names(db: aiosqlite.Connection) -> list[str]:
    found = await db.execute_fetchall(
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    )
    return [name for (name,) in found]


async def check_integrity(
    db: aiosqlite.Connection, name: object, check: str = "integrity_check", advice: str = _RESTORE
) -> None:
    """Raises a `Problem` if SQLite finds the database corrupt."""
    verdict = await _pragma(db, f"{check}(1)")
    if verdict != "ok":
        raise Problem(f"The database {name} is corrupt ({verdict.splitlines()[-1]}). {advice}")


def is_ours(header: bytes) -> bool:
    """Whether the file that starts with these bytes is one of this bot's databases."""
    return int.from_bytes(header[68:72]) == APPLICATION_ID


def is_backup(header: bytes) -> bool:
    """A live database is in WAL mode, and a backup is not."""
    return is_ours(header) and header[18] == 1


@contextmanager
def named_errors(path: Path, advice: str = _RESTORE) -> Iterator[None]:
    """Turns the errors of SQLite and of the disk into a `Problem` that names the file."""
    try:
        yield
    except sqlite3.OperationalError as error:
        raise Problem(f"Cannot use the database {path}: {error}.") from None
    except sqlite3.DatabaseError as error:
        raise Problem(f"The database {path} is corrupt ({error}). {advice}") from None
    except OSError as error:
        raise Problem(f"Cannot use the database {path}: {error.strerror}.") from None


def read_header(path: Path) -> bytes:
    """Empty for an empty file. Refuses any other that is not a database that this release can use."""
    # Read as bytes, because SQLite may change a file just by opening it.
    with path.open("rb") as file:
        header = file.read(100)
    if header and not header.startswith(b"SQLite format 3\0"):
        raise Problem(f"{path} is corrupt, or is not a database. {_RESTORE}")
    if header and not is_ours(header):
        raise Problem(f"{path} is another program's database. Choose another file for the bot.")
    check_format(int.from_bytes(header[60:64]), len(MIGRATIONS), path)
    return header


def set_aside_log(path: Path) -> None:
    """Moves an old write-ahead log away. SQLite would replay it into a restored file, and corrupt that."""
    stale = Path(f"{path}-wal")
    if stale.exists() and stale.stat().st_size:
        stale.replace(f"{path}-wal.replaced")


async def _prepare(db: aiosqlite.Connection, path: Path) -> None:
    if Path(f"{path.resolve()}-wal").exists():
        # After a crash, the version may be in the log. Closing a writer would fold the log into the file.
        async with open_as_it_is(path) as reader:
            await check_integrity(reader, path, "quick_check")
    else:
        await check_integrity(db, path, "quick_check")
    await db.executescript("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")
    await _keep_temporary_files_beside(db, path)
    await migrate(db)
    if await recover_from_restore(db):
        log.info("This database is a restored backup, so every player's next secret has been replaced.")
    if await _pragma(db, "journal_mode = WAL") != "wal":
        raise Problem(f"The disk that holds {path} cannot do SQLite's WAL mode. Use a local disk.")
    await db.executescript(f"PRAGMA foreign_keys = ON; PRAGMA busy_timeout = {BUSY_MILLISECONDS}")


async def _keep_temporary_files_beside(db: aiosqlite.Connection, path: Path) -> None:
    # A rewrite makes a whole copy, and the system's temporary folder may be small, or not encrypted.
    folder = str(path.resolve().parent).replace("'", "''")
    with suppress(sqlite3.OperationalError, UnicodeEncodeError):  # A backup's folder may be read-only.
        await db.executescript(f"PRAGMA temp_store = FILE; PRAGMA temp_store_directory = '{folder}'")


async def recover_from_restore(db: aiosqlite.Connection) -> bool:
    """Replaces a backup's next secrets and numbers, which later play may have used. False if it is none."""
    ((backed_up_at,),) = await db.execute_fetchall("SELECT backed_up_at FROM house")
    if backed_up_at is None:
        return False
    skip = _ROUNDS_A_SECOND * (1 + int(max(0, time.time() - backed_up_at)))
    await db.create_function("new_secret", 0, lambda: secrets.token_bytes(SECRET_BYTES))
    await db.executescript(
        f"""BEGIN IMMEDIATE;
        UPDATE players SET next_secret = new_secret();
        UPDATE house SET last_round = last_round + {skip}, last_table = last_table + {skip},
            backed_up_at = NULL;
        COMMIT"""
    )
    return True


async def _pragma(db: aiosqlite.Connection, name: str) -> Any:
    ((value,),) = await db.execute_fetchall(f"PRAGMA {name}")
    return value
