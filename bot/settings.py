"""What a server's admins may choose. The host's config holds the defaults."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta, timezone, tzinfo
from functools import cache, lru_cache
from importlib.resources import files
from typing import Annotated, Any, cast
from zoneinfo import ZoneInfo, available_timezones

import msgspec
from msgspec import inspect, json, structs

from bot.faults import log
from rules import CASINO, CLASSIC, Rules

MAX_CHIPS = 10**15
MIN_DECKS, MAX_DECKS = 4, 8
MIN_TURN_SECONDS, MAX_TURN_SECONDS = 15, 120
AUTO = "auto"
LIMITS = ("min_bet", "max_bet")
# English needs no catalogue. Each other language is a file that is named for one of Discord's locales.
CATALOGUES = files("bot") / "locales"
LANGUAGES = ("en-US", *sorted(file.name[:-3] for file in CATALOGUES.iterdir() if file.name.endswith(".po")))

Bet = Annotated[int, msgspec.Meta(ge=1, le=MAX_CHIPS)]
Gift = Annotated[int, msgspec.Meta(ge=0, le=MAX_CHIPS)]

_OFFSET = re.compile(r"(?:utc|gmt)?([-+−–])(\d\d?)(?:[:.]?(00|30|45))?")
_WESTMOST, _EASTMOST = timedelta(hours=-12), timedelta(hours=14)


@cache
def timezones() -> frozenset[str]:
    """The IANA names. Finding them reads some hundreds of files, so it waits until somebody names one."""
    # A machine's folder of zones holds other files too, such as "localtime", whose names are in lower case.
    return frozenset(name for name in available_timezones() if name[0].isupper()) - {"Factory"}


def fixed_zone(text: str) -> timezone | None:
    """The zone of an offset such as UTC+2, GMT-5 or +05:30, where + is east. None for any other text."""
    if not (found := _OFFSET.fullmatch("".join(text.lower().split()))):
        return None
    sign, hours, minutes = found.groups(default="0")
    offset = timedelta(hours=int(hours), minutes=int(minutes)) * (1 if sign == "+" else -1)
    return timezone(offset) if _WESTMOST <= offset <= _EASTMOST else None


@cache
def zone_named(name: str) -> tzinfo:
    """The zone that a value of the setting `timezone` stands for."""
    return fixed_zone(name) or ZoneInfo(name)


class Settings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The choices that `/settings` changes."""

    chips: bool = True
    hints: bool = True
    naturals: bool = False
    decks: Annotated[int, msgspec.Meta(ge=MIN_DECKS, le=MAX_DECKS)] = CASINO.decks
    hit_soft_17: bool = False
    surrender: bool = True
    min_bet: Bet = 10
    max_bet: Bet = 10_000
    starting_chips: Gift = 1_000
    daily_chips: Gift = 500
    turn_seconds: Annotated[int, msgspec.Meta(ge=MIN_TURN_SECONDS, le=MAX_TURN_SECONDS)] = 30
    language: str = AUTO
    timezone: str = "UTC"

    def __post_init__(self) -> None:
        if self.language not in (AUTO, *LANGUAGES):
            raise ValueError(f"language must be one of {', '.join([AUTO, *LANGUAGES])}")
        if not (self.timezone == "UTC" or fixed_zone(self.timezone) or self.timezone in timezones()):
            raise ValueError("timezone must be a name such as Europe/Berlin or America/New_York")
        if self.min_bet > self.max_bet:
            raise ValueError(f"min_bet ({self.min_bet:,}) is above max_bet ({self.max_bet:,})")


# The least and the most of each setting that is a number.
RANGES = {
    field.name: (field.type.ge or 0, field.type.le or MAX_CHIPS)
    for field in cast(inspect.StructType, inspect.type_info(Settings)).fields
    if isinstance(field.type, inspect.IntType)
}


def with_changes(defaults: Settings, stored: Mapping[str, Any]) -> Settings:
    """The host's defaults, with a server's stored changes.

    A change that no longer holds, such as a language whose file is gone, is logged and gives way to the
    default. It stays stored, so it counts again once its cause is mended.
    """
    return _checked(defaults, json.encode(stored)) if stored else defaults


@lru_cache(maxsize=1024)  # Every click asks, several times.
def _checked(settings: Settings, stored: bytes) -> Settings:
    changes = json.decode(stored)
    # The limits are checked together, since either alone may cross the default of the other.
    limits = {name: changes.pop(name) for name in LIMITS if name in changes}
    for change in [limits, *({name: value} for name, value in changes.items())]:
        try:
            settings = msgspec.convert(structs.asdict(settings) | change, Settings)
        except msgspec.ValidationError as error:
            _warn_once(f"A server's setting {change} no longer holds, so it gets the default: {error}.")
    return settings


@cache
def _warn_once(warning: str) -> None:
    log.warning("%s", warning)


@lru_cache(maxsize=256)
def rules_for(settings: Settings, casino: bool) -> Rules:
    """The rules of one of the two games, under these settings."""
    if casino:
        return replace(
            CASINO, decks=settings.decks, hit_soft_17=settings.hit_soft_17, surrender=settings.surrender
        )
    return replace(CLASSIC, naturals=settings.naturals)
