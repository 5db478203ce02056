"""Translates Discord's list of commands. Names stay English, so friends can tell each other what to type."""

from discord import Locale
from discord.app_commands import TranslationContextLocation as Location
from discord.app_commands import TranslationContextTypes, Translator, locale_str

from bot.chat.messages.words import _, speaking

_TRANSLATED = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
    Location.choice_name,
)


class CommandTranslator(Translator):
    """Looks each description and choice up in the catalogues."""

    async def translate(
        self, string: locale_str, locale: Locale, context: TranslationContextTypes
    ) -> str | None:
        with speaking(locale.value):
            translated = _(string.message) if context.location in _TRANSLATED else string.message
        return None if translated == string.message else translated
