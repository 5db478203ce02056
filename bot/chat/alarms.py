"""Timers that almost never ring. Each click sets two, and asyncio's own would add 5% to its cost."""

import asyncio
from collections.abc import Callable

CHECK_SECONDS = 0.05

Ring = Callable[[], object]


class Alarms:
    """All share one timer of the event loop, so each may ring up to `CHECK_SECONDS` late."""

    def __init__(self) -> None:
        self._due: dict[Ring, float] = {}
        self._checking = False

    def set(self, ring: Ring, when: float) -> None:
        """Calls `ring` at this time on the event loop's clock."""
        self._due[ring] = when
        if not self._checking:
            self._checking = True
            asyncio.get_running_loop().call_later(CHECK_SECONDS, self._check)

    def clear(self, ring: Ring) -> bool:
        """False if it has rung, or was not set."""
        return self._due.pop(ring, None) is not None

    def _check(self) -> None:
        loop = asyncio.get_running_loop()
        self._checking = bool(self._due)
        if self._checking:
            loop.call_later(CHECK_SECONDS, self._check)
        now = loop.time()
        for ring in [ring for ring, when in self._due.items() if when <= now]:
            if self.clear(ring):
                ring()
