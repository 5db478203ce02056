"""Reads a bet as players type it."""

import re
import unicodedata
from collections.abc import Set
from fractions import Fraction
from typing import NamedTuple

from bot.chat.language.numerals import UNITS, whole_number
from bot.chat.language.words import pgettext, speaking
from bot.games.chips import Amount

MAX_TYPED = 30


class _Vocabulary(NamedTuple):
    """The words that a bet may have in one language. English ones work in all."""

    most: list[str]
    half: list[str]
    chips: list[str]
    endings: set[tuple[str, int]]  # Each with what it multiplies by. An unclear ending is there twice.


def read_amount(typed: str, second_locale: str | None = None) -> Amount | None:
    """Reads a bet as the spoken language writes it. None if the text is unclear.

    The words of `second_locale` work too, unless the two languages read them as different amounts.
    """
    text = _plain(typed)
    # A superscript would be read as one more digit.
    if len(text) > MAX_TYPED or any(unicodedata.category(character) == "No" for character in typed):
        return None
    vocabularies = [_vocabulary()]
    if second_locale:
        with speaking(second_locale):
            vocabularies.append(_vocabulary())
    readings = {amount for words in vocabularies for amount in _readings(text, words)}
    return readings.pop() if len(readings) == 1 else None


def _readings(text: str, words: _Vocabulary) -> Set[Amount]:
    """Each amount that the text could mean in one language."""
    if text in words.most:
        return {"most"}
    if text in words.half:
        return {Fraction(1, 2)}
    value, ending = _value_and_ending(text)
    if ending == "%":
        return {value / 100} if value <= 100 else set()
    return _chips(text, words.endings) or _chips(_without_currency(text, words.chips), words.endings)


def _chips(text: str, endings: set[tuple[str, int]]) -> set[int]:
    value, ending = _value_and_ending(text)
    if amounts := [value * factor for known, factor in endings if known == ending]:
        return {int(chips) for chips in amounts if chips and chips.denominator == 1}
    number = whole_number(text)
    return set() if number is None else {number}


def _value_and_ending(text: str) -> tuple[Fraction, str]:
    """Splits 2.5k or 25%, which Turkish writes as %25. The ending is empty if the text is no such thing."""
    # Vietnamese writes 2.5k as 2k5, and its catalogue lists that ending as k#.
    if found := re.fullmatch(r"([0-9]+)([^0-9]+)([1-9])", text):
        return Fraction(f"{found[1]}.{found[3]}"), f"{found[2]}#"
    # Before one or two digits either mark is a decimal one. Before three it might separate thousands.
    found = re.fullmatch(r"(%?) ?([0-9]*[.,][0-9]{1,2}|[0-9]+) ?([^0-9#]*)", text)
    return (Fraction(found[2].replace(",", ".")), found[1] + found[3]) if found else (Fraction(0), "")


def _without_currency(text: str, chips: list[str]) -> str:
    """Drops a currency sign, or a word for chips, from each end."""
    signs = [character for character in text if unicodedata.category(character) == "Sc"]
    currency = "|".join(map(re.escape, sorted(chips + signs, key=len, reverse=True)))
    return re.sub(f"^({currency}) ?| ?({currency})$", "", text)


def _vocabulary() -> _Vocabulary:
    # Translators: all that a player might type for "all in". Add spellings without accents.
    most = pgettext("typed bet: words for the most, between commas", "all")
    half = pgettext("typed bet: words for half, between commas", "half")
    # Translators: what a player might type before or after the number: each form of your word for chips,
    # and your money, as in "ficha, fichas, reais, R$". A lone sign such as $ or € needs no entry.
    chips = pgettext("typed bet: words for chips or money, between commas", "chip, chips")
    # Translators: as in "k=1000, mil=1000, mi=1000000". Leave out an ending that could mean two amounts.
    # k, m, and the numerals of Chinese, Japanese and Korean need no entry. If k or m can mean something else,
    # add that meaning, as in "m=1000000000", and the bot refuses it as unclear. "k#=1000" reads 2k5 as 2,500.
    endings = pgettext("typed bet: endings and what they multiply by, between commas", "k=1000")
    pairs = (word.split("=") for word in _words(f"k=1000, m=1000000, {endings}"))
    return _Vocabulary(
        most=_words(f"all, all in, all-in, max, {most}"),
        half=_words(f"half, {half}"),
        chips=_words(f"chip, chips, {chips}"),
        endings=UNITS.items() | {(ending, int(factor)) for ending, factor in pairs},
    )


def _words(phrase: str) -> list[str]:
    return [_plain(word) for word in phrase.split(",") if word.strip()]


def _plain(text: str) -> str:
    """In lower case, with ordinary spaces and signs, and with the digits of any script as 0 to 9."""
    spaced = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    return "".join(str(unicodedata.decimal(character, character)) for character in spaced)
