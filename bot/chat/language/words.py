"""Looks phrases up in the catalogue of the language being spoken, and fills in their placeholders.

Babel finds the phrases by the names `_`, `N_`, `ngettext` and `pgettext`. On Python 3.11 it misses calls
inside f-strings, so make none there.
"""

import io
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations

from bot.settings import CATALOGUES

MARKED: set[str] = set()  # The phrases that `N_` has marked, which include every command's description.

# **Bold** or *italic* text. The other branches step over escapes, code and unpaired asterisks.
_STRESSED = re.compile(r"\\.|`[^`]*`|(\*\*|\*(?!\*))((?:\\.|[^\\*])*)\1|\*+")
_LIST_ITEM = re.compile(r"\d+[.)] ")
_WORD_JOINER = "\u2060"  # It is invisible.
_INDIAN_GROUP = re.compile(r"(?<=\d)(?=(\d\d)+,)")


class Language:
    """A catalogue, and the way in which its language writes numbers."""

    def __init__(self, catalogue: NullTranslations) -> None:
        self.catalogue = catalogue
        # Translators: write these four numbers as your language does, in the digits 0 to 9. The bot copies
        # the separators. Write 1000 if your language separates only from five digits on.
        thousand = catalogue.pgettext("number format", "1,000")
        self.separator = catalogue.pgettext("number format", "10,000")[2:-3]
        # Translators: Hindi writes 1,00,000.
        self._groups_in_twos = not catalogue.pgettext("number format", "100,000").startswith("100")
        self.decimal_mark = catalogue.pgettext("number format", "2.5")[1:-1]
        self._separates_from = 10_000 if thousand == "1000" else 1_000
        self._marks = str.maketrans({",": self.separator, ".": self.decimal_mark, "-": "−"})

    def number(self, value: float, decimals: int = 0) -> str:
        """The value, rounded and written as this language writes it."""
        separate = "," if abs(value) >= self._separates_from else ""
        text = f"{value:z{separate}.{decimals}f}" if decimals else f"{round(value):{separate}}"
        if self._groups_in_twos:
            text = _INDIAN_GROUP.sub(",", text.replace(",", "", text.count(",") - 1))
        return text.translate(self._marks)


ENGLISH = Language(NullTranslations())
_spoken = ContextVar("language", default=ENGLISH)


@cache
def language_for(locale: str) -> Language:
    """The language of one of Discord's locales, loaded when it is first needed. English if we lack it."""
    return Language(catalogue_of(locale))


def catalogue_of(locale: str) -> NullTranslations:
    """Reads the locale's catalogue, and does not keep it. It is empty if we lack the language."""
    path = CATALOGUES / f"{locale}.po"
    return _read_catalogue(path.read_bytes()) if path.is_file() else NullTranslations()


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
    MARKED.add(phrase)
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
        # Translators: if your endings do not follow these five cases, use one form that fits any number in
        # all of them, such as "{place}." or "#{place}".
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
    text = phrase.format_map(written) if values else phrase
    if _LIST_ITEM.match(text):  # Markdown would start a list at the German "2. Hand".
        text = _WORD_JOINER + text
    return _STRESSED.sub(_surely_stressed, text) if "*" in text else text


def _surely_stressed(found: re.Match[str]) -> str:
    """CommonMark shows asterisks raw between punctuation and a letter, as in **「A」**です.

    An invisible character inside them prevents that, in any language and for any name.
    """
    asterisks, inside = found.groups()
    if not asterisks:
        return found[0]
    before, after = found.string[: found.start()][-1:], found.string[found.end() :][:1]
    return f"{asterisks}{_padding(inside[:1], before)}{inside}{_padding(inside[-1:], after)}{asterisks}"


def _padding(inside: str, outside: str) -> str:
    needed = not inside.strip() or (_ends_a_word(inside) and not _ends_a_word(outside))
    return _WORD_JOINER if needed else ""


def _ends_a_word(character: str) -> bool:
    return not character.strip() or unicodedata.category(character)[0] in "PS"
