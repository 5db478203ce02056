"""Translates Discord's list of commands. Names stay English, so friends can tell each other what to type."""

import asyncio

from discord import Locale
from discord.app_commands import TranslationContextLocation as Location
from discord.app_commands import TranslationContextTypes, Translator, locale_str

from bot.chat.language.words import MARKED, catalogue_of

_TRANSLATED = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
    Location.choice_name,
)


class CommandTranslator(Translator):
    """Looks each description and choice up in the catalogues.

    Every start needs them in every language, so it keeps only the phrases that `N_` has marked. A whole
    catalogue stays in memory only once somebody speaks its language.
    """

    def __init__(self) -> None:
        self._phrases: dict[Locale, dict[str, str]] = {}

    async def translate(
        self, string: locale_str, locale: Locale, context: TranslationContextTypes
    ) -> str | None:
        if context.location not in _TRANSLATED:
            return None
        if locale not in self._phrases:
            catalogue = catalogue_of(locale.value)
            self._phrases[locale] = {phrase: catalogue.gettext(phrase) for phrase in MARKED}
            await asyncio.sleep(0)  # Clicks pass between one catalogue and the next.
        translated = self._phrases[locale].get(string.message)
        return None if translated == string.message else translated
