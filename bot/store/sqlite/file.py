"""The database as a file: recognising it, opening it and bringing it up to date."""

import secrets
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

import aiosqlite
import filelock

from bot.errors import Problem
from bot.faults import log
from rules.shuffle import SECRET_BYTES

APPLICATION_ID = int.from_bytes(b"BJ21")
MIGRATIONS = [
    script.read_text(encoding="utf-8")
    for script in sorted((files("bot.store.sqlite") / "migrations").iterdir(), key=lambda script: script.name)
    if script.name.endswith(".sql")
]
MINIMUM_SQLITE = (3, 37)
# More than the bot can deal. A restore skips this many numbers for each second of the backup's age.
_ROUNDS_A_SECOND = 1_000
_RESTORE = "Put a backup in its place, or move it away to start afresh."


@asynccontextmanager
async def open_for_play(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    """The one connection that writes. Older SQLite can corrupt a WAL that two connections write."""
    if sqlite3.sqlite_version_info < MINIMUM_SQLITE:
        raise Problem(f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs 3.37 or later.")
    async with AsyncExitStack() as stack:
        with named_errors(path):
            real = path.resolve()
            header = _header(path) if real.exists() else b""
            real.parent.mkdir(parents=True, exist_ok=True)
            try:
                stack.enter_context(filelock.FileLock(f"{real}.lock", timeout=0))
            except filelock.Timeout:
                raise Problem(f"Another copy of the bot is running on {path}. Stop it first.") from None
            if not real.exists():
                real.touch(0o600)  # It holds the secrets of hands yet to be played.
            elif is_backup(header):
                _set_aside_log(real)
            db = await stack.enter_async_context(aiosqlite.connect(real, isolation_level=None))
            await _prepare(db, path)
        yield db


@asynccontextmanager
async def open_for_reading(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    """Safe beside a running bot."""
    with named_errors(path):
        if not path.exists() or not _header(path):
            raise Problem(f"There is no database at {path}. `blackjack run` makes one.")
        async with aiosqlite.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True) as db:
            _check_version(await _pragma(db, "user_version"), path)
            yield db


async def check_integrity(db: aiosqlite.Connection, path: Path, check: str = "integrity_check") -> None:
    verdict = await _pragma(db, f"{check}(1)")
    if verdict != "ok":
        raise Problem(f"The database {path} is corrupt ({verdict.splitlines()[-1]}). {_RESTORE}")


def is_backup(header: bytes) -> bool:
    """A live database is in WAL mode, and a backup is not."""
    return int.from_bytes(header[68:72]) == APPLICATION_ID and header[18] == 1


@contextmanager
def named_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise Problem(f"Cannot use the database {path}: {error}.") from None
    except sqlite3.DatabaseError as error:
        raise Problem(f"The database {path} is corrupt ({error}). {_RESTORE}") from None
    except OSError as error:
        raise Problem(f"Cannot use the database {path}: {error.strerror}.") from None


def _header(path: Path) -> bytes:
    # Read as bytes, because SQLite may change a file just by opening it.
    with path.open("rb") as file:
        header = file.read(100)
    if header and not header.startswith(b"SQLite format 3\0"):
        raise Problem(f"{path} is corrupt, or is not a database. {_RESTORE}")
    if header and int.from_bytes(header[68:72]) != APPLICATION_ID:
        raise Problem(f"{path} is another program's database. Choose another file for the bot.")
    _check_version(int.from_bytes(header[60:64]), path)
    return header


def _check_version(version: int, path: Path) -> None:
    if version > len(MIGRATIONS):
        raise Problem(
            f"{path} is from a newer release (format {version}; this release reads up to "
            f"{len(MIGRATIONS)}). Upgrade the bot."
        )


def _set_aside_log(path: Path) -> None:
    # SQLite would replay the replaced database's log into the backup, and corrupt it.
    stale = Path(f"{path}-wal")
    if stale.exists():
        stale.replace(f"{path}-wal.replaced")


async def _prepare(db: aiosqlite.Connection, path: Path) -> None:
    if Path(f"{path.resolve()}-wal").exists():
        # After a crash, the version may be in the log. Closing a writer would fold the log into the file.
        async with open_for_reading(path) as reader:
            await check_integrity(reader, path, "quick_check")
    else:
        await check_integrity(db, path, "quick_check")
    await db.executescript("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")
    version = await _pragma(db, "user_version")
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        await db.executescript(
            f"BEGIN IMMEDIATE; {script}; PRAGMA application_id = {APPLICATION_ID}; "
            f"PRAGMA user_version = {number}; COMMIT"
        )
    await _recover_from_restore(db)
    if await _pragma(db, "journal_mode = WAL") != "wal":
        raise Problem(f"The disk that holds {path} cannot do SQLite's WAL mode. Use a local disk.")
    await db.executescript("PRAGMA foreign_keys = ON; PRAGMA busy_timeout = 500")


async def _recover_from_restore(db: aiosqlite.Connection) -> None:
    """Play went on after the backup: its next secrets may have been revealed, and its next numbers used."""
    ((backed_up_at,),) = await db.execute_fetchall("SELECT backed_up_at FROM house")
    if backed_up_at is None:
        return
    skip = _ROUNDS_A_SECOND * (1 + int(max(0, time.time() - backed_up_at)))
    await db.create_function("new_secret", 0, lambda: secrets.token_bytes(SECRET_BYTES))
    await db.executescript(
        f"""BEGIN IMMEDIATE;
        UPDATE players SET next_secret = new_secret();
        UPDATE house SET last_round = last_round + {skip}, last_table = last_table + {skip},
            backed_up_at = NULL;
        COMMIT"""
    )
    log.info("This database is a restored backup, so every player's next secret has been replaced.")


async def _pragma(db: aiosqlite.Connection, name: str) -> Any:
    ((value,),) = await db.execute_fetchall(f"PRAGMA {name}")
    return value
