"""Clears the traces of forgotten players from the file and its log.

secure_delete zeroes a deleted row. But the log keeps old pages until it is emptied, and a page that was
rebalanced can keep a stray copy of a row until the whole file is rewritten. Clicks wait for a rewrite.
"""

import math
import threading

import aiosqlite

from bot.store.sqlite.file import BUSY_MILLISECONDS

HOUR, DAY = 3_600, 86_400
# Rewriting a file of this size holds clicks up for about a seventh of a second.
SMALL_BYTES = 10_000_000
# A large file is rewritten in a pause in play this long. As its deadline nears, a shorter pause will do.
QUIET_SECONDS = 600
# A large file is rewritten at most once a day, and after that day gets at least this long to find a pause.
LEAST_WAIT = 6 * HOUR


class Scrubber:
    """Decides when to rewrite the file, and does it."""

    def __init__(self, db: aiosqlite.Connection) -> None:
        self._db = db
        self._rewritten_at = -math.inf

    async def scrub(self, now: float, idle: float) -> None:
        """Empties the log while traces may be in it, and rewrites the file if it is time to."""
        ((due,),) = await self._db.execute_fetchall("SELECT scrub_due FROM house")
        if due is None or not await self._empty_log():
            return
        ((size,),) = await self._db.execute_fetchall(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        )
        if self._is_time(size, due, now, idle):
            self._rewritten_at = now  # Even if it fails, so that a full disk is not filled every minute.
            await self._rewrite()
            if await self._empty_log():
                # A script commits by itself.
                await self._db.executescript("UPDATE house SET scrub_due = NULL")

    def _is_time(self, size: int, due: float, now: float, idle: float) -> bool:
        # A time that lies too far ahead came from a wrong clock, and must put nothing off.
        since = math.inf if self._rewritten_at > now + HOUR else now - self._rewritten_at
        left = 0 if due > now + DAY + HOUR else due - now
        if size <= SMALL_BYTES:
            return since >= HOUR
        left = max(left, DAY + LEAST_WAIT - since)
        return since >= DAY and idle >= QUIET_SECONDS * left / DAY

    async def _empty_log(self) -> bool:
        """False if a backup or another reader is using the log. Waiting for it would hold clicks up."""
        await self._db.execute_fetchall("PRAGMA busy_timeout = 0")
        try:
            ((blocked, _, _),) = await self._db.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            await self._db.execute_fetchall(f"PRAGMA busy_timeout = {BUSY_MILLISECONDS}")
        return not blocked

    async def _rewrite(self) -> None:
        # Cancelling a call does not stop aiosqlite's thread, so SQLite is told to keep looking at this.
        given_up = threading.Event()
        try:
            await self._db.set_progress_handler(given_up.is_set, 100_000)
            await self._db.execute("VACUUM")
        finally:
            given_up.set()
            await self._db.set_progress_handler(lambda: 0, 0)
