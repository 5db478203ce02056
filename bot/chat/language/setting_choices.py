"""Suggests and reads values of `language` and `timezone`, which have too many choices to list."""

import unicodedata
from collections.abc import Mapping
from functools import cache

from bot.errors import Reason, Refusal
from bot.settings import AUTO, LANGUAGES, timezones

MOST_SUGGESTIONS = 25  # Discord's limit.
# Each of Discord's locales, with its language's own name and its English one. Reading these from the
# catalogues would load them all.
_LANGUAGE_NAMES: dict[str, tuple[str, ...]] = {
    "en-US": ("English", "English"),
    "bg": ("Български", "Bulgarian"),
    "cs": ("Čeština", "Czech"),
    "da": ("Dansk", "Danish"),
    "de": ("Deutsch", "German"),
    "el": ("Ελληνικά", "Greek"),
    "es-ES": ("Español (España)", "Spanish", "Español"),
    "es-419": ("Español (Latinoamérica)", "Spanish (Latin America)"),
    "fi": ("Suomi", "Finnish"),
    "fr": ("Français", "French"),
    "hi": ("हिन्दी", "Hindi"),
    "hr": ("Hrvatski", "Croatian"),
    "hu": ("Magyar", "Hungarian"),
    "id": ("Bahasa Indonesia", "Indonesian"),
    "it": ("Italiano", "Italian"),
    "ja": ("日本語", "Japanese"),
    "ko": ("한국어", "Korean"),
    "lt": ("Lietuvių", "Lithuanian"),
    "nl": ("Nederlands", "Dutch"),
    "no": ("Norsk", "Norwegian"),
    "pl": ("Polski", "Polish"),
    "pt-BR": ("Português (Brasil)", "Portuguese", "Português"),
    "ro": ("Română", "Romanian"),
    "ru": ("Русский", "Russian"),
    "sv-SE": ("Svenska", "Swedish"),
    "th": ("ไทย", "Thai"),
    "tr": ("Türkçe", "Turkish"),
    "uk": ("Українська", "Ukrainian"),
    "vi": ("Tiếng Việt", "Vietnamese"),
    "zh-CN": ("简体中文", "Chinese (Simplified)", "Simplified Chinese"),
    "zh-TW": ("繁體中文", "Chinese (Traditional)", "Traditional Chinese"),
}
# Suggested before anything is typed.
_COMMON_TIMEZONES = """
    UTC America/Los_Angeles America/Denver America/Chicago America/New_York America/Mexico_City
    America/Sao_Paulo Europe/London Europe/Paris Europe/Berlin Europe/Kyiv Europe/Istanbul Europe/Moscow
    Africa/Lagos Asia/Dubai Asia/Kolkata Asia/Bangkok Asia/Jakarta Asia/Shanghai Asia/Manila Asia/Seoul
    Asia/Tokyo Australia/Sydney Pacific/Auckland"""

Names = Mapping[str, tuple[str, ...]]  # For each value, what it is called. The first is what is shown.


def language_name(locale: str) -> str:
    """The language's name in that language."""
    return _languages()[locale][0]


def suggest_languages(typed: str) -> dict[str, str]:
    """The names to suggest, by value."""
    return _suggest(typed, _languages())


def read_language(typed: str) -> str:
    """The locale that a code, or a language's own or English name, stands for."""
    return _read(typed, _languages(), Reason.UNKNOWN_LANGUAGE)


def suggest_timezones(typed: str) -> dict[str, str]:
    """The names to suggest, by value."""
    return (
        _suggest(typed, _timezones()) if typed.strip() else {zone: zone for zone in _COMMON_TIMEZONES.split()}
    )


def read_timezone(typed: str) -> str:
    """The IANA name that a name, or its city alone, stands for."""
    return _read(typed, _timezones(), Reason.UNKNOWN_TIMEZONE)


def _languages() -> Names:
    return {AUTO: (AUTO,)} | {locale: (*_LANGUAGE_NAMES[locale], locale) for locale in LANGUAGES}


@cache
def _timezones() -> Names:
    # The sign in Etc/GMT+2 is the opposite of what people mean, so only the whole name finds such a zone.
    return {
        zone: (zone,) if "GMT" in zone else (zone, zone.rpartition("/")[2]) for zone in sorted(timezones())
    }


def _suggest(typed: str, names: Names) -> dict[str, str]:
    text = _plain(typed)
    found = [value for value in names if any(text in _plain(name) for name in names[value])]
    # Enter picks the first, so names that start with the text come before those that only hold it.
    found.sort(key=lambda value: not any(_plain(name).startswith(text) for name in names[value]))
    return {value: names[value][0] for value in found[:MOST_SUGGESTIONS]}


def _read(typed: str, names: Names, unknown: Reason) -> str:
    text = _plain(typed)
    whole = [value for value in names if text == _plain(value)]
    found = whole or [value for value in names if text in map(_plain, names[value])]
    if not found:
        raise Refusal(unknown)
    return found[0]


def _plain(text: str) -> str:
    """Without case, accents, spaces or underscores."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not (unicodedata.combining(letter) or letter in " _"))
