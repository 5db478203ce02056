"""Finds a value by any of its names, and gets the names of languages and places from Babel."""

import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from babel import Locale, UnknownLocaleError, localedata

MOST_SUGGESTIONS = 25  # Discord's limit.


class Names:
    """What each value of an option is called. Case, accents, spaces and punctuation do not matter."""

    def __init__(self, named: Iterable[tuple[str, str]]) -> None:
        """Takes pairs of a name and a value. A name that several values share means the first of them."""
        self._values: dict[str, list[str]] = {}
        self._rank: dict[str, int] = {}
        for name, value in named:
            if plain := _plain(name):
                self._values.setdefault(plain, []).append(value)
            self._rank.setdefault(value, len(self._rank))

    def read(self, typed: str) -> str | None:
        """The value that has exactly this name."""
        return next(iter(self._values.get(_plain(typed), [])), None)

    def suggest(self, typed: str) -> list[str]:
        """The best match comes first, because Enter picks it."""
        text = _plain(typed)
        starting = [name for name in self._values if name.startswith(text)]
        holding = [name for name in self._values if text in name]
        found = [*self._values.get(text, []), *self._ranked(starting), *self._ranked(holding)]
        return list(dict.fromkeys(found))[:MOST_SUGGESTIONS]

    def _ranked(self, names: list[str]) -> list[str]:
        return sorted({value for name in names for value in self._values[name]}, key=self._rank.__getitem__)


class Dictionary(NamedTuple):
    """What one language calls things, under Babel's own keys."""

    languages: Mapping[str, str]
    scripts: Mapping[str, str]
    territories: Mapping[str, str]
    time_zones: Mapping[str, Any]
    meta_zones: Mapping[str, Any]  # Times that several zones keep, such as Central European Time.


def babel_locale(locale: str) -> Locale | None:
    """One of Discord's locales, split into language, script and territory. None if Babel lacks it."""
    try:
        return Locale.parse(locale, sep="-")
    except (UnknownLocaleError, ValueError):
        return None


def dictionary_of(locale: Locale) -> Dictionary:
    """Reads the locale's names, and keeps nothing in memory."""
    data: Mapping[Any, Any] = localedata.load(str(locale))
    # Babel would keep over 1 MiB for each language that it has loaded, and has no public way to drop that.
    localedata._cache.clear()  # noqa: SLF001
    return Dictionary(*(localedata.LocaleDataDict(data[key], base=data) for key in Dictionary._fields))


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if letter.isalnum())
