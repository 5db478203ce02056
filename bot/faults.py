"""Logs a fault once, however many clicks it hits."""

import logging
import time

log = logging.getLogger("blackjack")

QUIET_SECONDS = 600


class FaultLog:
    """A cause is logged again only after it has stayed away for a while."""

    def __init__(self) -> None:
        self._last_seen: dict[str, float] = {}

    def report(self, cause: str, bug: Exception | None = None) -> None:
        now = time.monotonic()
        self._last_seen = {old: at for old, at in self._last_seen.items() if now - at < QUIET_SECONDS}
        if cause not in self._last_seen:
            log.log(logging.ERROR if bug else logging.WARNING, "%s", cause, exc_info=bug)
        self._last_seen[cause] = now
