"""Counts faults, and logs each once, however many clicks it hits."""

import logging
import time
from collections import Counter

log = logging.getLogger("blackjack")

QUIET_SECONDS = 600

# Every fault since the start, logged or not: "bug" is ours, and "outside" is Discord's or the host's.
counts = Counter(bug=0, outside=0)


def _count_warnings_and_errors(record: logging.LogRecord) -> bool:
    if record.levelno >= logging.WARNING:
        counts["bug" if record.exc_info else "outside"] += 1
    return True


def _count_uncaught_errors(record: logging.LogRecord) -> bool:
    if record.levelno >= logging.ERROR and record.exc_info:
        counts["bug"] += 1
    return True


log.addFilter(_count_warnings_and_errors)
logging.getLogger("asyncio").addFilter(_count_uncaught_errors)  # In a task or a callback.
logging.getLogger("discord.client").addFilter(_count_uncaught_errors)  # In a listener.


class FaultLog:
    """Logs a cause once, and again only after `QUIET_SECONDS` in which it has not come up."""

    def __init__(self) -> None:
        self._last_seen: dict[str, float] = {}

    def report(self, cause: str, bug: Exception | None = None) -> None:
        """Counts the fault, and logs it unless it is a repeat. `bug` adds its traceback."""
        now = time.monotonic()
        self._last_seen = {old: at for old, at in self._last_seen.items() if now - at < QUIET_SECONDS}
        if cause in self._last_seen:
            counts["bug" if bug else "outside"] += 1
        else:
            log.log(logging.ERROR if bug else logging.WARNING, "%s", cause, exc_info=bug)
        self._last_seen[cause] = now
