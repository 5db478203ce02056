"""Names, suggests and reads the values of the setting `timezone`.

Suggesting and reading first load the names of every zone, so call them in a thread.
"""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from itertools import product

from babel import Locale
from babel.core import get_global

from bot.chat.language.names import MOST_SUGGESTIONS, Dictionary, Names, babel_locale, dictionary_of
from bot.errors import Reason, Refusal
from bot.settings import fixed_zone, timezones, zone_named

# The zones in which most people live, with the names for them that Babel lacks. A name that fits several
# zones, as a country's does, means the one that comes first here. An empty option suggests these.
_COMMON_ZONES = {
    "UTC": "GMT",
    "America/New_York": "US, USA, America, NYC, Washington DC, Boston, Philadelphia, Atlanta, Miami, Florida",
    "America/Chicago": "US, USA, Texas, Dallas, Houston",
    "America/Denver": "US, USA, Colorado",
    "America/Los_Angeles": "US, USA, LA, California, San Francisco, Seattle, Las Vegas",
    "America/Mexico_City": "",
    "America/Sao_Paulo": "BRT, Rio de Janeiro",
    "Europe/London": "GMT, BST, UK, Britain, Great Britain, England, Scotland, Wales, Manchester",
    "Europe/Berlin": "CET, CEST, MEZ, Hamburg, Munich, Frankfurt",
    "Europe/Paris": "",
    "Europe/Kyiv": "EET, EEST",
    "Europe/Istanbul": "Ankara",
    "Europe/Moscow": "MSK, Saint Petersburg, St Petersburg",
    "Africa/Lagos": "WAT",
    "Asia/Dubai": "GST, UAE, Abu Dhabi",
    "Asia/Kolkata": "IST, Indian, Delhi, New Delhi, Mumbai, Bengaluru, Bangalore, Chennai",
    "Asia/Bangkok": "ICT",
    "Asia/Jakarta": "WIB",
    "Asia/Shanghai": "Beijing, Peking, Guangzhou, Shenzhen",
    "Asia/Manila": "PHT",
    "Asia/Seoul": "KST, Korea",
    "Asia/Tokyo": "JST, Osaka",
    "Australia/Sydney": "AET, AEST, AEDT",
    "Pacific/Auckland": "NZT, NZST, NZDT, Wellington",
}
# These follow. Among them is the main zone of every other country whose clocks differ.
_OTHER_MAIN_ZONES = {
    "America/Toronto": "Ottawa",
    "America/Halifax": "",
    "America/Anchorage": "",
    "America/Argentina/Buenos_Aires": "",
    "America/Santiago": "",
    "America/Guayaquil": "Quito",
    "America/Nuuk": "",
    "Europe/Madrid": "Barcelona",
    "Europe/Lisbon": "WET",
    "Europe/Rome": "Milan",
    "Europe/Amsterdam": "Holland",
    "Europe/Prague": "Czech Republic",
    "Africa/Johannesburg": "SAST, Cape Town",
    "Africa/Nairobi": "EAT",
    "Africa/Maputo": "CAT",
    "Africa/Kinshasa": "",
    "Asia/Riyadh": "",
    "Asia/Karachi": "PKT, Lahore",
    "Asia/Almaty": "",
    "Asia/Ulaanbaatar": "",
    "Asia/Ho_Chi_Minh": "Hanoi",
    "Asia/Kuala_Lumpur": "MYT",
    "Asia/Singapore": "SGT",
    "Asia/Hong_Kong": "HKT",
    "Asia/Makassar": "WITA, Bali",
    "Australia/Perth": "AWST",
    "Australia/Adelaide": "ACST, ACDT",
    "Pacific/Honolulu": "",
    "Pacific/Port_Moresby": "",
    "Pacific/Chuuk": "",
    "Pacific/Tarawa": "",
    "Pacific/Tahiti": "",
    "Pacific/Wake": "",
}
_MAIN_ZONES = _COMMON_ZONES | _OTHER_MAIN_ZONES

# IANA's names for fixed offsets have the opposite sign: Etc/GMT+2 is two hours behind UTC.
_REVERSED_OFFSET = re.compile(r"Etc/GMT([+-]\d+)")
_NO_PLACES = {"North", "South", "East", "West", "General", "Continental"}  # As in Brazil/East.
_BEFORE_THE_TIME = " · "


def timezone_name(zone: str) -> str:
    """How a stored zone is shown. An offset is shown with the sign that people use."""
    reversed_offset = _REVERSED_OFFSET.fullmatch(zone)
    fixed = fixed_zone(f"{-int(reversed_offset[1]):+}" if reversed_offset else zone)
    return str(fixed or zone)


def local_time(zone: str, now: float) -> str:
    """What a clock in the zone shows, such as 14:05."""
    return f"{datetime.fromtimestamp(now, zone_named(zone)):%H:%M}"


def suggest_timezones(typed: str, locale: str, now: float) -> dict[str, str]:
    """The names to suggest, by value, each with its local time."""
    if fixed := fixed_zone(typed):
        # A city follows summer time, so it may be what they need.
        offset = fixed.utcoffset(None)
        cities = [z for z in _MAIN_ZONES if datetime.fromtimestamp(now, zone_named(z)).utcoffset() == offset]
        zones = [str(fixed), *cities][:MOST_SUGGESTIONS]
    else:
        zones = _names(locale).suggest(typed) if typed.strip() else list(_COMMON_ZONES)
    return {zone: f"{zone}{_BEFORE_THE_TIME}{local_time(zone, now)}" for zone in zones}


def read_timezone(typed: str, locale: str) -> str:
    """The zone that most people mean by an offset, a place or a zone's name."""
    text = typed.partition(_BEFORE_THE_TIME)[0].strip()  # A suggestion may be pasted whole.
    if fixed := fixed_zone(text):
        return str(fixed)
    if zone := _names(locale).read(text):
        return zone
    if text in timezones():
        return text
    raise Refusal(Reason.UNKNOWN_TIMEZONE)


@lru_cache(maxsize=4)
def _names(locale: str) -> Names:
    """The names in English, and in the language of this locale."""
    places = {zone for zone in timezones() if "/" in zone and not zone.startswith("Etc/")}
    zones = [*_MAIN_ZONES, *sorted(places - {*_MAIN_ZONES, *get_global("zone_aliases")})]
    languages = filter(None, [Locale("en"), babel_locale(locale)])
    return Names(_named(zones, [dictionary_of(language) for language in languages]))


def _named(zones: list[str], dictionaries: list[Dictionary]) -> Iterator[tuple[str, str]]:
    """Each name with its zone, the surest kinds of name first."""
    for names_of in (_own_names, _country, _time_names):
        for zone, dictionary in product(zones, dictionaries):
            yield from ((name, zone) for name in names_of(zone, dictionary))
    for old_name, zone in get_global("zone_aliases").items():
        if zone in zones:
            yield old_name, zone
            if _city(old_name) not in _NO_PLACES:
                yield _city(old_name), zone


def _own_names(zone: str, dictionary: Dictionary) -> list[str]:
    """Its IANA name, and its cities."""
    translated_city = dictionary.time_zones.get(zone, {}).get("city", "")
    return [zone, _city(zone), translated_city, *_MAIN_ZONES.get(zone, "").split(", ")]


def _country(zone: str, dictionary: Dictionary) -> list[str]:
    return [dictionary.territories.get(get_global("zone_territories").get(zone, ""), "")]


def _time_names(zone: str, dictionary: Dictionary) -> list[str]:
    """The names of the time that it keeps, such as Pacific Time, Pacific and PST."""
    time = dictionary.meta_zones.get(get_global("meta_zones").get(zone, ""), {})
    names = [*time.get("long", {}).values(), *time.get("short", {}).values()]
    return [*names, *(name.removesuffix(" Time").removesuffix(" Standard") for name in names)]


def _city(zone: str) -> str:
    return zone.rpartition("/")[2]
