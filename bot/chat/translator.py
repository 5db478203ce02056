"""Translates Discord's list of commands. Names stay English, so friends can tell each other what to type."""

from discord import Locale
from discord.app_commands import TranslationContextLocation as Location
from discord.app_commands import TranslationContextTypes, Translator, locale_str

from bot.chat.messages import commands
from bot.chat.messages.words import _, speaking

_DESCRIPTIONS = (Location.command_description, Location.group_description, Location.parameter_description)


class CommandTranslator(Translator):
    async def translate(
        self, string: locale_str, locale: Locale, context: TranslationContextTypes
    ) -> str | None:
        english = string.message
        if context.location in _DESCRIPTIONS or (
            context.location is Location.choice_name and english in commands.CHOICES
        ):
            with speaking(locale.value):
                translated = _(english)
            return None if translated == english else translated
        return None
