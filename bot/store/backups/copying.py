"""Copying one SQLite database into another, for a backup or a restore."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import aiosqlite

from bot.errors import Problem
from bot.store.backups.progress import COPYING, Progress

PAGES_A_STEP = 2_000


async def copy_pages(source: aiosqlite.Connection, copy: aiosqlite.Connection, progress: Progress) -> None:
    """Copies in steps, so that cancelling it stops it promptly."""
    given_up = threading.Event()

    def after_step(status: int, left: int, pages: int) -> None:
        if given_up.is_set():
            raise InterruptedError  # Only an exception ends SQLite's copy early.
        progress(COPYING, 1 - left / pages)

    try:
        await source.backup(copy, pages=PAGES_A_STEP, progress=after_step)
    finally:
        given_up.set()
        # The source's thread writes to `copy`, which must stay open until that thread is free again.
        await source.execute_fetchall("SELECT 1")


@contextmanager
def write_errors(what: str) -> Iterator[None]:
    """Turns the errors of writing a copy into a `Problem` that says `what` it was."""
    try:
        yield
    except FileNotFoundError:
        raise Problem(f"Cannot write {what}: its folder does not exist.") from None
    except (OSError, sqlite3.OperationalError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Problem(f"Cannot write {what}: {cause}.") from None
