"""Looks after the file between transactions: checkpoints, and clearing the traces of forgotten players.

SQLite commits to a write-ahead log, and a *checkpoint* copies that log into the file itself. All of this
runs on the connection that writes, since older SQLite can corrupt a file that two connections checkpoint.
"""

import math
import threading
import time

import aiosqlite

from bot.store.sqlite.file import BUSY_MILLISECONDS

CHECKPOINT_PAUSE_SECONDS = 2
CHECKPOINT_EVERY_SECONDS = 55  # When play never pauses.
REWRITE_PAUSE_SECONDS = 60
REWRITE_EVERY_SECONDS = 86_400


class FileUpkeep:
    """In each method, `idle` is how many seconds it is since anybody played."""

    def __init__(self, db: aiosqlite.Connection) -> None:
        self._db = db
        self._checkpointed_at = self._rewritten_at = -math.inf
        self._checkpointed_changes: int | None = None  # The connection's count of changed rows by then.

    async def checkpoint(self, idle: float) -> None:
        """Copies the log into the main file, because hosts often copy that file without its log."""
        changes, now = self._db.total_changes, time.monotonic()
        is_time = idle >= CHECKPOINT_PAUSE_SECONDS or now >= self._checkpointed_at + CHECKPOINT_EVERY_SECONDS
        if changes == self._checkpointed_changes or not is_time:
            return
        ((_, logged, copied),) = await self._db.execute_fetchall("PRAGMA wal_checkpoint(PASSIVE)")
        if copied == logged:  # If not, a backup is reading, and the next call tries again.
            self._checkpointed_at, self._checkpointed_changes = now, changes

    async def scrub(self, idle: float) -> None:
        """Clears what is left of forgotten players.

        secure_delete zeroes a deleted row. But the log keeps old pages until it is emptied, and a page that
        was rebalanced can keep a stray copy of a row until the whole file is rewritten. Clicks wait for a
        rewrite, so there is at most one a day, in a pause.
        """
        ((due,),) = await self._db.execute_fetchall("SELECT scrub_due FROM house")
        if due is None or not await self._empty_log():
            return
        now = time.monotonic()
        if idle >= REWRITE_PAUSE_SECONDS and now >= self._rewritten_at + REWRITE_EVERY_SECONDS:
            self._rewritten_at = now  # Even if it fails, so that a full disk is not filled every minute.
            await self._rewrite()
            if await self._empty_log():
                # Older backups may hold the traces. A new event makes a new backup due, so they can expire.
                # `executescript` commits at once, where `execute` would leave a transaction open.
                await self._db.executescript("UPDATE house SET scrub_due = NULL, last_event = last_event + 1")

    async def _empty_log(self) -> bool:
        """False if a backup or another reader is using the log. Waiting for it would hold clicks up."""
        await self._db.execute_fetchall("PRAGMA busy_timeout = 0")
        try:
            ((blocked, _, _),) = await self._db.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            await self._db.execute_fetchall(f"PRAGMA busy_timeout = {BUSY_MILLISECONDS}")
        return not blocked

    async def _rewrite(self) -> None:
        # Cancelling a call does not stop aiosqlite's thread, so SQLite polls this flag and stops VACUUM.
        given_up = threading.Event()
        try:
            await self._db.set_progress_handler(given_up.is_set, 100_000)
            await self._db.execute("VACUUM")
        finally:
            given_up.set()
            await self._db.set_progress_handler(lambda: 0, 0)
