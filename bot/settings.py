"""What a server's admins may choose. The owner's config holds the defaults."""

from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files
from typing import Annotated, cast
from zoneinfo import available_timezones

import msgspec
from msgspec import inspect

from rules import CASINO, CLASSIC, Rules

MAX_CHIPS = 10**15
MIN_DECKS, MAX_DECKS = 4, 8
MIN_TURN_SECONDS, MAX_TURN_SECONDS = 15, 120
AUTO = "auto"
# English needs no catalogue. Each other language is a file that is named for one of Discord's locales.
CATALOGUES = files("bot") / "locales"
LANGUAGES = ("en-US", *sorted(file.name[:-3] for file in CATALOGUES.iterdir() if file.name.endswith(".po")))

Bet = Annotated[int, msgspec.Meta(ge=1, le=MAX_CHIPS)]
Gift = Annotated[int, msgspec.Meta(ge=0, le=MAX_CHIPS)]


@cache
def timezones() -> frozenset[str]:
    """The IANA names. Finding them reads some hundreds of files, so it waits until somebody names one."""
    return frozenset(available_timezones() - {"localtime", "Factory"})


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
        if self.timezone != "UTC" and self.timezone not in timezones():
            raise ValueError("timezone must be a name such as Europe/Berlin or America/New_York")
        if self.min_bet > self.max_bet:
            raise ValueError(f"min_bet ({self.min_bet:,}) is above max_bet ({self.max_bet:,})")


# The least and the most of each setting that is a number.
RANGES = {
    field.name: (field.type.ge or 0, field.type.le or MAX_CHIPS)
    for field in cast(inspect.StructType, inspect.type_info(Settings)).fields
    if isinstance(field.type, inspect.IntType)
}


@lru_cache(maxsize=256)
def rules_for(settings: Settings, casino: bool) -> Rules:
    """The rules of one of the two games, under these settings."""
    if casino:
        return replace(
            CASINO, decks=settings.decks, hit_soft_17=settings.hit_soft_17, surrender=settings.surrender
        )
    return replace(CLASSIC, naturals=settings.naturals)
