"""The database as a file: recognising it, opening it and bringing it up to date."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import (
    AbstractContextManager,
    AsyncExitStack,
    asynccontextmanager,
    closing,
    contextmanager,
    suppress,
)
from pathlib import Path
from typing import Any

import aiosqlite
import filelock

from bot.errors import Problem
from bot.store.formats import check_format, check_upgraded, game_query, log_opening, migrations

APPLICATION_ID = int.from_bytes(b"BJ21")
MIGRATIONS = list(migrations("bot.store.sqlite").values())
BUSY_MILLISECONDS = 500
MINIMUM_SQLITE = (3, 37)


class Corrupt(Problem):
    """A file is damaged, or is no database at all. Use `advising` to name a better next step."""

    def __init__(self, name: object, cause: object) -> None:
        self.fault = f"The database {name} is corrupt ({cause})."
        super().__init__(f"{self.fault} Put a backup in its place, or move it away to start afresh.")


@asynccontextmanager
async def open_for_play(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    """The one connection that writes. Older SQLite can corrupt a WAL that two connections write."""
    async with AsyncExitStack() as stack:
        with named_errors(path):
            stack.enter_context(claimed(path))
            real = path.resolve()
            if not real.exists():
                real.touch(0o600)  # It holds the secrets of hands yet to be played.
            db = await stack.enter_async_context(connect(real))
            found_format = await _prepare(db, path)
        log_opening(real, found_format, len(MIGRATIONS))
        yield db


@asynccontextmanager
async def open_as_it_is(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    """Reads one instant of the file, in whatever format it has. Safe beside a running bot, and inside one."""
    with named_errors(path):
        if not has_content(path):
            raise Problem(f"There is no database at {path}. `blackjack run` makes one.")
        async with connect(f"{path.resolve().as_uri()}?mode=ro") as db:
            await db.execute("BEGIN")
            if await _pragma(db, "application_id") != APPLICATION_ID:
                raise _another_programs(path)
            check_format(await format_of(db), len(MIGRATIONS), path)
            yield db


@asynccontextmanager
async def open_for_reading(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    """Like `open_as_it_is`, but refuses an older format, which the queries could not read."""
    async with open_as_it_is(path) as db:
        check_upgraded(await format_of(db), len(MIGRATIONS), path)
        yield db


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


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """Like `locked`, but refuses a file that the bot cannot play on, and makes the others safe to read."""
    header = read_header(path) if path.exists() else b""
    if header and not header.startswith(b"SQLite format 3\0"):
        raise Corrupt(path, "file is not a database")
    if header and not is_ours(header):
        raise _another_programs(path)
    check_format(int.from_bytes(header[60:64]), len(MIGRATIONS), path)
    with locked(path):
        if is_backup(header):
            set_aside_log(path.resolve())
        if Path(f"{path.resolve()}-journal").exists():
            # A first start that was killed leaves a transaction half done. Only a writer can roll it back.
            with closing(sqlite3.connect(path)) as db:
                db.execute("PRAGMA user_version")
        yield


def locked(path: Path) -> AbstractContextManager[object]:
    """Takes the lock that makes a process the file's only writer. It makes the folder if need be."""
    real = path.resolve()
    real.parent.mkdir(parents=True, exist_ok=True)
    try:
        return filelock.FileLock(f"{real}.lock").acquire(timeout=0)
    except filelock.Timeout:
        raise Problem(f"Another copy of the bot is running on {path}. Stop it first.") from None


async def migrate(db: aiosqlite.Connection, up_to: int | None = None) -> int:
    """Brings the database to that format, or else to the newest. Returns the format that it found."""
    await db.executescript("PRAGMA secure_delete = ON")  # A table that is rebuilt leaves no old rows behind.
    version = await format_of(db)
    for number, script in enumerate(MIGRATIONS[version:up_to], version + 1):
        await db.executescript(
            f"BEGIN IMMEDIATE; {script}; PRAGMA application_id = {APPLICATION_ID}; "
            f"PRAGMA user_version = {number}; COMMIT"
        )
    return version


async def format_of(db: aiosqlite.Connection) -> int:
    """0 for a database with no tables."""
    return int(await _pragma(db, "user_version"))


async def table_names(db: aiosqlite.Connection) -> list[str]:
    found = await db.execute_fetchall(
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    )
    return [name for (name,) in found]


async def holds_a_game(db: aiosqlite.Connection) -> bool:
    """Whether the database holds anything that a restore over it would lose."""
    return bool(await db.execute_fetchall(game_query(await table_names(db))))


async def check_integrity(db: aiosqlite.Connection, name: object, check: str = "integrity_check") -> None:
    """Raises `Corrupt` if SQLite finds a fault."""
    verdict = await _pragma(db, f"{check}(1)")
    if verdict != "ok":
        raise Corrupt(name, verdict.splitlines()[-1])


@contextmanager
def named_errors(path: Path) -> Iterator[None]:
    """Turns the errors of SQLite and of the disk into a `Problem` that names the file."""
    try:
        yield
    except sqlite3.OperationalError as error:
        raise Problem(f"Cannot use the database {path}: {error}.") from None
    except sqlite3.DatabaseError as error:
        raise Corrupt(path, error) from None
    except OSError as error:
        raise Problem(f"Cannot use the database {path}: {error.strerror}.") from None


@contextmanager
def advising(next_step: str) -> Iterator[None]:
    """If a file in this block is `Corrupt`, tells the host this next step in place of the usual one."""
    try:
        yield
    except Corrupt as corrupt:
        raise Problem(f"{corrupt.fault} {next_step}") from None


def has_content(path: Path) -> bool:
    """False for a file that is missing or empty."""
    return path.exists() and path.stat().st_size > 0


def read_header(path: Path) -> bytes:
    """The file's first bytes. SQLite may change a file just by opening it, and this does not.

    Never call it on a database that this process has open. Closing any handle on a file drops all the
    process's POSIX locks on it, and another process could then delete the log with the latest hands.
    """
    with path.open("rb") as file:
        return file.read(100)


def is_ours(header: bytes) -> bool:
    """Whether the file that starts with these bytes is one of this bot's databases."""
    return int.from_bytes(header[68:72]) == APPLICATION_ID


def is_backup(header: bytes) -> bool:
    """A live database is in WAL mode, and a backup is not."""
    return is_ours(header) and header[18] == 1


def with_its_log(path: Path) -> list[Path]:
    """The database, and those of SQLite's two files beside it that exist."""
    beside = [Path(f"{path.resolve()}{suffix}") for suffix in ("-wal", "-shm")]
    return [path, *filter(Path.exists, beside)]


def set_aside_log(path: Path) -> None:
    """Moves an old write-ahead log away. SQLite would replay it into a restored file, and corrupt that."""
    if has_content(stale := Path(f"{path}-wal")):
        stale.replace(f"{path}-wal.replaced")


def set_aside_corrupt(path: Path) -> Path:
    """Renames a corrupt database and its log, in case something can be saved. Returns its new name."""
    aside = Path(f"{path}-corrupt-{int(time.time())}")
    for part in with_its_log(path):
        part.rename(f"{aside}{part.name.removeprefix(path.name)}")
    return aside


async def _prepare(db: aiosqlite.Connection, path: Path) -> int:
    """Checks the file, and migrates it. Returns the format that it found."""
    if has_content(path) and Path(f"{path.resolve()}-wal").exists():
        # After a crash the format's number may be only in the log. We check through a read-only connection,
        # because closing a writer would copy the log into a file that we may be about to refuse.
        async with open_as_it_is(path) as reader:
            await check_integrity(reader, path, "quick_check")
    else:
        await check_integrity(db, path, "quick_check")
    await db.executescript("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")
    await _keep_temporary_files_beside(db, path)
    found_format = await migrate(db)
    if await _pragma(db, "journal_mode = WAL") != "wal":
        raise Problem(f"The disk that holds {path} cannot do SQLite's WAL mode. Use a local disk.")
    await db.executescript(f"PRAGMA foreign_keys = ON; PRAGMA busy_timeout = {BUSY_MILLISECONDS}")
    await table_names(db)  # After a migration, a checkpoint fails unless a query has loaded the new schema.
    return found_format


async def _keep_temporary_files_beside(db: aiosqlite.Connection, path: Path) -> None:
    # A rewrite makes a whole copy, and the system's temporary folder may be small, or not encrypted.
    folder = str(path.resolve().parent).replace("'", "''")
    with suppress(sqlite3.OperationalError, UnicodeEncodeError):  # A backup's folder may be read-only.
        await db.executescript(f"PRAGMA temp_store = FILE; PRAGMA temp_store_directory = '{folder}'")


def _another_programs(path: Path) -> Problem:
    return Problem(f"{path} is another program's database. Choose another file for the bot.")


async def _pragma(db: aiosqlite.Connection, name: str) -> Any:
    ((value,),) = await db.execute_fetchall(f"PRAGMA {name}")
    return value
