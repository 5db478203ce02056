"""Names, suggests and reads the values of the setting `language`.

Suggesting and reading first load the names of every language, so call them in a thread.
"""

from collections.abc import Iterator
from functools import cache

from babel import Locale
from babel.core import get_global

from bot.chat.language.names import Dictionary, Names, babel_locale, dictionary_of
from bot.errors import Reason, Refusal
from bot.settings import AUTO, LANGUAGES


def language_name(code: str) -> str:
    """The language's name in that language. `auto`, and a code that Babel lacks, stay as they are."""
    names = _own_names(code)
    return names[0][0].upper() + names[0][1:] if names else code


def suggest_languages(typed: str) -> dict[str, str]:
    """The names to suggest, by value."""
    return {code: language_name(code) for code in _all_names().suggest(typed)}


def read_language(typed: str) -> str:
    """The locale that a code, or a language's own or English name, stands for."""
    if code := _all_names().read(typed):
        return code
    raise Refusal(Reason.UNKNOWN_LANGUAGE)


@cache
def _all_names() -> Names:
    english = dictionary_of(Locale("en"))
    named = [(AUTO, AUTO)]
    for code in LANGUAGES:
        locale = babel_locale(code)
        names = [code, *_own_names(code), *(_names(locale, english) if locale else ())]
        named += [(name, code) for name in names]
    return Names(named)


@cache
def _own_names(code: str) -> list[str]:
    if code == "id":
        return ["Bahasa Indonesia"]  # As in Discord. Babel has only "Indonesia".
    locale = None if code == AUTO else babel_locale(code)
    return list(_names(locale, dictionary_of(locale))) if locale else []


def _names(locale: Locale, dictionary: Dictionary) -> Iterator[str]:
    """The first is shown. It names a script or a region only if the bot has two kinds of the language."""
    language = dictionary.languages.get(locale.language, locale.language)
    if sum(code.partition("-")[0] == locale.language for code in LANGUAGES) < 2:
        yield language
    if locale.script:
        yield dictionary.languages.get(f"{locale.language}_{locale.script}", language)
        yield f"{language} ({dictionary.scripts[locale.script]})"
    if locale.territory:
        yield f"{language} ({dictionary.territories[locale.territory]})"
    # Plain "Spanish" means Spain's, and plain "English" that of the United States.
    if get_global("likely_subtags").get(locale.language, "").endswith(locale.territory or ""):
        yield language
