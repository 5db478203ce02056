from datetime import UTC, datetime

from bot.games.clock import DAY, Clock, week_end, week_of

MONDAY = datetime(2027, 1, 18, tzinfo=UTC).timestamp()


def test_a_week_starts_on_monday_at_midnight():
    assert week_of(MONDAY - 1) + 1 == week_of(MONDAY) == week_of(MONDAY + 7 * DAY - 1)
    assert week_end(week_of(MONDAY - 1)) == MONDAY


def test_discords_time_corrects_the_hosts_until_that_steps():
    host = [MONDAY + 366 * DAY]
    clock = Clock(lambda: host[0])
    assert not clock.confirmed
    clock.note_discord_time(MONDAY)
    assert clock.now() == MONDAY
    assert clock.confirmed
    host[0] += DAY
    assert not clock.confirmed
