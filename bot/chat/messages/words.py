"""Looks phrases up in the catalogue of the language being spoken, and fills in their placeholders.

Babel finds the phrases by the names `_`, `N_`, `ngettext` and `pgettext`. On Python 3.11 it misses calls
inside f-strings, so make none there.
"""

import io
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations

from bot.settings import CATALOGUES


class Language:
    """A catalogue, and the way in which its language writes numbers."""

    def __init__(self, catalogue: NullTranslations) -> None:
        self.catalogue = catalogue
        self.translate = cache(catalogue.gettext)
        # Translators: write these three numbers as your language does. The bot copies the separators.
        thousand = catalogue.pgettext("number format", "1,000")
        self.separator = catalogue.pgettext("number format", "10,000")[2:-3]
        self.decimal_mark = catalogue.pgettext("number format", "2.5")[1:-1]
        self._separates_from = 10_000 if thousand == "1000" else 1_000
        self._marks = str.maketrans({",": self.separator, ".": self.decimal_mark, "-": "−"})

    def number(self, value: float, decimals: int = 0) -> str:
        if not decimals:
            value = round(value)
            if 0 <= value < self._separates_from:
                return str(value)
        separate = "," if abs(value) >= self._separates_from else ""
        text = f"{value:z{separate}.{decimals}f}" if decimals else f"{value:{separate}}"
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


class speaking:
    """Within the block, and only in this task, phrases are in the locale's language."""

    def __init__(self, locale: str) -> None:
        self._language = language_for(locale)

    def __enter__(self) -> None:
        self._before = _spoken.set(self._language)

    def __exit__(self, *error: object) -> None:
        _spoken.reset(self._before)


def spoken() -> Language:
    """The language that `speaking` has set."""
    return _spoken.get()


def _(phrase: str, /, **values: object) -> str:
    """The phrase, with its `{placeholders}` filled. An int gets digit separators, so pass an id as text."""
    language = _spoken.get()
    translation = language.translate(phrase)
    return _filled(language, translation, values) if values else translation


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    """The phrase in the right form for `count`, which fills `{count}`."""
    language = _spoken.get()
    return _filled(language, language.catalogue.ngettext(one, many, count), values | {"count": count})


def pgettext(context: str, phrase: str, /, **values: object) -> str:
    """For a phrase that is too short to be translated without knowing its `context`."""
    language = _spoken.get()
    return _filled(language, language.catalogue.pgettext(context, phrase), values)


def N_(phrase: str) -> str:
    """Marks a phrase that is written down before a language is known, and is looked up later."""
    return phrase


def number(value: float, decimals: int = 0) -> str:
    """With the language's digit separators."""
    return _spoken.get().number(value, decimals)


def signed(value: float, decimals: int = 0) -> str:
    """Such as +50 or −50."""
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


def _filled(language: Language, phrase: str, values: dict[str, object]) -> str:
    for name, value in values.items():
        if isinstance(value, int) and not 0 <= value < 1_000:  # Those look the same in every language.
            values[name] = language.number(value)
    return phrase.format_map(values)
