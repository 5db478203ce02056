"""The time of day, and which day and week it falls in."""

import time
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta, tzinfo
from typing import NamedTuple

HOUR = 3_600
DAY = 24 * HOUR
_DAY_0 = date(1970, 1, 1)
# An interaction is never this late, so a larger difference means that the host's clock is wrong.
_TOLERANCE = 60


class Calendar(NamedTuple):
    """A server's days and weeks. A day is counted from 1 January 1970, and starts at midnight in `zone`."""

    zone: tzinfo = UTC
    earliest_day: int = 0  # A change of time zone must not turn the date back, so no day is before this.

    def day(self, moment: float) -> int:
        """The day in which this moment falls."""
        return max((datetime.fromtimestamp(moment, self.zone).date() - _DAY_0).days, self.earliest_day)

    def week(self, moment: float) -> int:
        """The week in which this moment falls."""
        return week_of(self.day(moment))

    def start(self, day: int, hour: int = 0) -> float:
        """The moment at which this day starts, or reaches this hour."""
        return (datetime(1970, 1, 1, hour, tzinfo=self.zone) + timedelta(days=day)).timestamp()

    def day_end(self, now: float) -> float:
        """The moment at which the day of `now` ends."""
        return self.start(self.day(now) + 1)

    def week_end(self, week: int) -> float:
        """The moment at which this week ends."""
        return self.start(monday_of(week + 1))


def week_of(day: int) -> int:
    """The week of a day. A week starts on Monday, and week 0 did so three days before day 0."""
    return (day + 3) // 7


def monday_of(week: int) -> int:
    """The first day of a week."""
    return 7 * week - 3


class Clock:
    """The host's clock while it agrees with Discord's. Otherwise Discord's, carried on by monotonic time."""

    def __init__(self, host: Callable[[], float]) -> None:
        self._host = host
        self._discord_offset: float | None = None  # Discord's time, less the monotonic time.

    def now(self) -> float:
        """In Unix seconds."""
        if self._discord_offset is None:
            return self._host()
        host, discord = self._host(), self._discord_offset + time.monotonic()
        return host if abs(host - discord) <= _TOLERANCE else discord

    def note_discord_time(self, discord_time: float) -> float:
        """Notes a time that Discord has just sent. Returns its age by the host's clock."""
        self._discord_offset = discord_time - time.monotonic()
        return self._host() - discord_time

    @property
    def confirmed(self) -> bool:
        """Whether Discord has told us the time yet."""
        return self._discord_offset is not None
