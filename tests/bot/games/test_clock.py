from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.games import chips
from bot.games.clock import DAY, HOUR, Calendar, Clock
from bot.settings import Settings
from bot.store.queries.boards import Board
from tests.club import ADA

MONDAY = datetime(2027, 1, 18, tzinfo=UTC).timestamp()


def at(text):
    return datetime.fromisoformat(text).timestamp()


def test_a_week_starts_on_monday_at_midnight():
    week = Calendar().week
    assert week(MONDAY - 1) + 1 == week(MONDAY) == week(MONDAY + 7 * DAY - 1)
    assert Calendar().week_end(week(MONDAY - 1)) == MONDAY


@pytest.mark.parametrize(
    ("zone", "starts", "hours"),
    [
        ("Europe/Berlin", "2027-03-28T00:00+01:00", 23),
        ("Europe/Berlin", "2027-10-31T00:00+02:00", 25),
        ("America/Havana", "2024-03-10T01:00-04:00", 23),  # That day had no midnight.
        ("America/Havana", "2024-11-03T00:00-04:00", 25),  # That day had two.
        ("Asia/Kathmandu", "2027-01-15T00:00+05:45", 24),
        ("Pacific/Kiritimati", "2027-01-15T00:00+14:00", 24),
    ],
)
def test_a_day_runs_from_one_local_midnight_to_the_next(zone, starts, hours):
    calendar = Calendar(ZoneInfo(zone))
    day = calendar.day(at(starts))
    assert (calendar.day(at(starts) - 1), calendar.start(day)) == (day - 1, at(starts))
    assert calendar.start(day + 1) == at(starts) + hours * HOUR
    assert {calendar.day(at(starts) + half * HOUR / 2) for half in range(2 * hours)} == {day}


async def test_moves_across_the_date_line_pay_and_reopen_nothing_twice(club):
    club.now = at("2027-01-18T00:30+14:00")
    await club.settings(timezone="Pacific/Kiritimati")
    assert (await club.run(chips.daily, ADA)).given
    await club.play(ADA, "win")
    for zone in ("Pacific/Pago_Pago", "Pacific/Kiritimati", "Pacific/Pago_Pago"):
        await club.settings(timezone=zone)
        assert not (await club.run(chips.daily, ADA)).given
        assert await club.board(Board.WEEK) == [("Ada", 1)]
    tuesday = at("2027-01-19T00:00-11:00")
    club.now = tuesday - 1
    assert await club.run(chips.daily, ADA) == (None, 1_500, tuesday, 10)
    club.now = tuesday
    assert (await club.run(chips.daily, ADA)).given


async def test_a_host_who_moves_the_default_zone_west_pays_no_day_twice(club):
    club.now = MONDAY + HOUR
    await club.run(chips.daily, ADA)
    club.games.defaults = Settings(timezone="America/Los_Angeles")
    assert not (await club.run(chips.daily, ADA)).given


def test_discords_time_corrects_the_hosts_and_outlasts_a_step_of_it():
    host = [MONDAY + 366 * DAY]
    clock = Clock(lambda: host[0])
    assert not clock.confirmed
    clock.note_discord_time(MONDAY)
    assert clock.now() == pytest.approx(MONDAY, abs=30)
    assert clock.confirmed
    host[0] = MONDAY + 50
    assert clock.now() == MONDAY + 50
    host[0] += DAY
    assert clock.now() == pytest.approx(MONDAY, abs=30)
