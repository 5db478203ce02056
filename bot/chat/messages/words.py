"""Looks phrases up in the catalogue of the language being spoken, and fills in their placeholders.

Babel finds the phrases by the names `_`, `N_`, `ngettext` and `pgettext`. On Python 3.11 it misses calls
inside f-strings, so make none there.
"""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations

from bot.settings import CATALOGUES


class Language:
    """A catalogue, and the way in which its language writes numbers."""

    def __init__(self, catalogue: NullTranslations) -> None:
        self.catalogue = catalogue
        # Translators: write these three numbers as your language does. The bot copies the separators.
        thousand = catalogue.pgettext("number format", "1,000")
        self.separator = catalogue.pgettext("number format", "10,000")[2:-3]
        self.decimal_mark = catalogue.pgettext("number format", "2.5")[1:-1]
        self._separates_from = 10_000 if thousand == "1000" else 1_000
        self._marks = str.maketrans({",": self.separator, ".": self.decimal_mark, "-": "−"})

    def number(self, value: float, decimals: int = 0) -> str:
        """The value, rounded and written as this language writes it."""
        separate = "," if abs(value) >= self._separates_from else ""
        text = f"{value:z{separate}.{decimals}f}" if decimals else f"{round(value):{separate}}"
        return text.translate(self._marks)


ENGLISH = Language(NullTranslations())
_spoken = ContextVar("language", default=ENGLISH)


@cache
def language_for(locale: str) -> Language:
    """The language of one of Discord's locales, loaded when it is first needed. English if we lack it."""
    path = CATALOGUES / f"{locale}.po"
    return Language(_read_catalogue(path.read_bytes())) if path.is_file() else ENGLISH


def _read_catalogue(po: bytes) -> GNUTranslations:
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    mofile.write_mo(compiled, pofile.read_po(io.BytesIO(po)))
    compiled.seek(0)
    return GNUTranslations(compiled)


@contextmanager
def speaking(locale: str) -> Iterator[None]:
    """Within the block, and only in this task, phrases are in the locale's language."""
    before = _spoken.set(language_for(locale))
    try:
        yield
    finally:
        _spoken.reset(before)


def spoken() -> Language:
    """The language that `speaking` has set."""
    return _spoken.get()


def _(phrase: str, /, **values: object) -> str:
    """The phrase, with its `{placeholders}` filled. An int gets digit separators, so pass an id as text."""
    return _filled(spoken().catalogue.gettext(phrase), values)


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    """The phrase in the right form for `count`, which fills `{count}`."""
    return _filled(spoken().catalogue.ngettext(one, many, count), values | {"count": count})


def pgettext(context: str, phrase: str, /, **values: object) -> str:
    """For a phrase that is too short to be translated without knowing its `context`."""
    return _filled(spoken().catalogue.pgettext(context, phrase), values)


def N_(phrase: str) -> str:
    """Marks a phrase that is written down before a language is known, and is looked up later."""
    return phrase


def number(value: float, decimals: int = 0) -> str:
    """The value with the spoken language's digit separators."""
    return spoken().number(value, decimals)


def signed(value: float, decimals: int = 0) -> str:
    """The value with its sign, such as +50 or −50."""
    return f"+{number(value, decimals)}" if value > 0 else number(value, decimals)


def ordinal(place: int) -> str:
    """A place on a board. gettext has no ordinals, so each English ending is a phrase."""
    if place == 1:
        return pgettext("first place", "1st")
    last_digit = 0 if 11 <= place % 100 <= 13 else place % 10
    if last_digit == 1:
        return pgettext("place 21, 31 and so on", "{place}st", place=place)
    if last_digit == 2:
        return pgettext("place 2, 22 and so on", "{place}nd", place=place)
    if last_digit == 3:
        return pgettext("place 3, 23 and so on", "{place}rd", place=place)
    return pgettext("any other place", "{place}th", place=place)


def listing(items: list[str]) -> str:
    """Items one after another, as with commas."""
    return pgettext("between the items of a list", ", ").join(items)


def _filled(phrase: str, values: dict[str, object]) -> str:
    written = {name: number(value) if isinstance(value, int) else value for name, value in values.items()}
    return phrase.format_map(written) if values else phrase
