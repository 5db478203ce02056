"""The time of day, and which day and week it falls in."""

import time
from collections.abc import Callable

HOUR = 3_600
DAY = 24 * HOUR
# An interaction is never this late, so a larger difference means that the host's clock is wrong.
_TOLERANCE = 60


def day_of(moment: float) -> int:
    """Days since 1970. A day starts at 00:00 UTC."""
    return int(moment // DAY)


def week_of(moment: float) -> int:
    """Weeks since 1970. A week starts on Monday, three days before that year did."""
    return (day_of(moment) + 3) // 7


def week_end(week: int) -> float:
    """When the week with this number ends."""
    return ((week + 1) * 7 - 3) * DAY


class Clock:
    """The host's clock, corrected by Discord's, which every interaction carries."""

    def __init__(self, host: Callable[[], float]) -> None:
        self._host = host
        self._correction = 0.0
        self._noted: tuple[float, float] | None = None  # Discord's time, and the monotonic time then.

    def now(self) -> float:
        """In Unix seconds."""
        return self._host() + self._correction

    def note_discord_time(self, discord_time: float) -> float:
        """Notes a time that Discord has just sent. Returns its age by the host's clock."""
        age = self._host() - discord_time
        self._correction = -age if abs(age) > _TOLERANCE else 0
        self._noted = discord_time, time.monotonic()
        return age

    @property
    def confirmed(self) -> bool:
        """Whether Discord has told us the time since the start, and since the host's clock last stepped."""
        if self._noted is None:
            return False
        discord_time, noted_at = self._noted
        return abs(discord_time + time.monotonic() - noted_at - self.now()) <= 2 * _TOLERANCE
