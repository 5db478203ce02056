from datetime import UTC, datetime, timedelta

import pytest
from babel import Locale
from babel.core import get_global

from bot.chat.language.timezones import _MAIN_ZONES, read_timezone, suggest_timezones, timezone_name
from bot.settings import LANGUAGES, Settings, timezones, zone_named
from tests.club import refused

WINTER, SUMMER = datetime(2027, 1, 15, 12, tzinfo=UTC), datetime(2027, 7, 15, 12, tzinfo=UTC)


def offsets(zone):
    return [moment.astimezone(zone_named(zone)).utcoffset() for moment in (WINTER, SUMMER)]


def suggested(typed, locale="en-US"):
    return suggest_timezones(typed, locale, WINTER.timestamp())


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        ("GMT+2", 2),
        ("UTC+2", 2),
        ("+01:00", 1),
        ("utc - 5", -5),
        ("GMT−3:30", -3.5),
        ("+0545", 5.75),
        ("UTC+14", 14),
        ("-12", -12),
        ("GMT+0", 0),
    ],
)
def test_an_offset_has_the_sign_that_people_mean(typed, hours):
    zone = read_timezone(typed, "en-US")
    assert offsets(zone) == offsets(Settings(timezone=typed).timezone) == [timedelta(hours=hours)] * 2
    assert next(iter(suggested(typed))) == zone
    assert {offsets(other)[0] for other in suggested(typed)} == {timedelta(hours=hours)}


@pytest.mark.parametrize("typed", ["GMT", "GMT+", "Etc", "Etc/GMT+2", "+", "2"])
def test_no_suggestion_has_a_reversed_sign(typed):
    assert not [zone for zone in suggested(typed) if "GMT" in zone]


def test_a_zone_with_a_reversed_sign_is_shown_with_the_true_one():
    shown = [timezone_name(zone) for zone in ("Etc/GMT+2", "Etc/GMT-14", "Etc/GMT-0", "Asia/Tokyo")]
    assert shown == ["UTC-02:00", "UTC+14:00", "UTC", "Asia/Tokyo"]


@pytest.mark.parametrize(
    ("zone", "names"),
    {
        "UTC": "utc, GMT",
        "America/New_York": "America/New_York, new york, EST, edt, ET, Eastern, USA, United States",
        "America/Chicago": "CST, Central, US/Central",
        "America/Denver": "MST, Mountain",
        "America/Phoenix": "Arizona",
        "America/Los_Angeles": "Pacific, PST, Pacific Standard Time, California",
        "America/Toronto": "Canada, Montreal",
        "America/Sao_Paulo": "São Paulo, Brazil",
        "Europe/London": "UK, England, BST, British Summer Time",
        "Europe/Berlin": "CET, CEST, Germany, Central European Time",
        "Europe/Madrid": "Spain",
        "Europe/Kyiv": "Kiev, Ukraine",
        "Asia/Kolkata": "India, IST, Mumbai, Calcutta",
        "Asia/Shanghai": "Beijing, China",
        "Asia/Yakutsk": "Yakutsk",
        "Australia/Sydney": "Australia, AEST",
    }.items(),
)
def test_a_name_means_the_zone_that_most_people_mean_and_that_is_suggested_first(zone, names):
    for typed in names.split(", "):
        assert read_timezone(typed, "en-US") == next(iter(suggested(typed))) == zone, typed


@pytest.mark.parametrize(
    ("typed", "zone"), [("ind", "Asia/Kolkata"), ("lon", "Europe/London"), ("york", "America/New_York")]
)
def test_a_part_of_a_name_suggests_the_likeliest_zone_first(typed, zone):
    assert next(iter(suggested(typed))) == zone


@pytest.mark.parametrize(
    ("locale", "typed", "zone"),
    [
        ("de", "Österreich", "Europe/Vienna"),
        ("ru", "москва", "Europe/Moscow"),
        ("ja", "日本", "Asia/Tokyo"),
        ("xx", "Japan", "Asia/Tokyo"),
    ],
)
def test_a_place_can_be_named_in_the_admins_language(locale, typed, zone):
    assert read_timezone(typed, locale) == zone


@pytest.mark.slow
@pytest.mark.parametrize("locale", LANGUAGES)
def test_no_language_takes_an_english_name_away(locale):
    for typed in ("EST", "Pacific", "India", "Beijing", "London", "Georgia", "CET"):
        assert read_timezone(typed, locale) == read_timezone(typed, "en-US")


@pytest.mark.parametrize(
    "typed",
    ["", " ", "-", "East", "Europe", "UTC+15", "-13", "+2:17", "localtime", "x" * 6_000],
    ids=lambda typed: typed[:10],
)
def test_what_names_no_one_zone_is_refused(typed):
    with refused("UNKNOWN_TIMEZONE"):
        read_timezone(typed, "en-US")


def test_every_full_name_is_read_as_a_zone_with_the_same_clocks():
    for zone in timezones() - {"EST", "MST"}:  # Typed, those two mean the zones that have summer time.
        assert offsets(read_timezone(zone, "en-US")) == offsets(zone), zone


def test_every_country_is_read_and_one_whose_clocks_differ_as_its_main_zone():
    for code, zones in get_global("territory_zones").items():
        if code.isalpha() and code not in ("ZZ", "AQ") and (known := set(zones) & timezones()):
            zone = read_timezone(Locale("en").territories[code], "en-US")
            assert zone in known, code
            assert zone in _MAIN_ZONES or all(offsets(other) == offsets(zone) for other in known), code


def test_a_suggestion_shows_the_local_time_and_can_be_pasted_whole():
    assert suggested("Nepal") == {"Asia/Kathmandu": "Asia/Kathmandu · 17:45"}
    for zone, name in (suggested("") | suggested("-3") | suggested("a")).items():
        assert read_timezone(name, "en-US") == zone
