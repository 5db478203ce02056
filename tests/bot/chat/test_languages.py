"""Holds every catalogue against the source, and against Discord's limits."""

import re
import string
from fractions import Fraction

import discord
import pytest

from bot.chat.gateway.translator import CommandTranslator
from bot.chat.messages.amounts import read_amount
from bot.chat.messages.refusals import PHRASES
from bot.chat.messages.words import _, number, speaking
from bot.errors import Reason
from bot.settings import LANGUAGES
from tests.tour import take_tour
from tools import catalogues

TRANSLATED = LANGUAGES[1:]


def forms(text):
    return list(text) if isinstance(text, tuple | list) else [text]


def placeholders(text):
    return {(name, spec, how) for _, name, spec, how in string.Formatter().parse(text) if name is not None}


def typed_words(text):
    """Commands and options, which players must type in English."""
    return set(
        re.findall(r"(?<![a-z0-9])/[a-z]+|`(?:bet|cut|player|reset|amount|channel|chips|m.._bet)`", text)
    )


def phrases(catalogue):
    return {(message.context, message.id): message for message in catalogue if message.id}


@pytest.mark.parametrize("locale", TRANSLATED)
@pytest.mark.every_language
def test_each_translation_fits_its_phrase(locale):
    """A phrase with no translation yet is shown in English, and `tools.catalogues` lists it."""
    catalogue = catalogues.read(catalogues.FOLDER / f"{locale}.po")
    assert locale in [known.value for known in discord.Locale]
    for message in phrases(catalogue).values():
        english, translations = forms(message.id)[-1], forms(message.string)
        assert len(translations) == (catalogue.num_plurals if message.pluralizable else 1), english
        assert all(translations) or not any(translations), english
        for translation in filter(None, translations):
            assert placeholders(translation) == placeholders(english), english
            assert typed_words(translation) == typed_words(english), english
            assert translation.count("**") == english.count("**"), english
            assert translation.count("`") % 2 == 0, english


@pytest.mark.parametrize("locale", LANGUAGES)
@pytest.mark.every_language
def test_a_language_reads_the_amounts_that_it_writes_and_suggests(locale):
    with speaking(locale):
        for chips in (250, 1_500, 25_000, 1_234_567):
            assert read_amount(number(chips)) == chips
        assert (read_amount("all"), read_amount("half")) == ("most", Fraction(1, 2))
        examples = re.findall("`(.*?)`", _(PHRASES[Reason.UNREADABLE_AMOUNT]))
        assert [read_amount(example) for example in examples] == [
            250,
            1_500,
            2_500,
            Fraction(1, 4),
            Fraction(1, 2),
            "most",
        ]


@pytest.mark.parametrize("locale", TRANSLATED)
async def test_every_message_and_form_fits(room, stack, locale):
    room.env.bot.locale = discord.Locale(locale)
    seen = await take_tour(room, stack)  # It checks each message's limits.
    with speaking(locale):
        assert _("Hit") in seen.texts
    for form in seen.forms:
        (box,) = form["components"]
        assert max(len(form["title"]), len(box["label"])) <= 45
        assert max(len(box["description"]), len(box["component"]["placeholder"])) <= 100


@pytest.mark.postgres_only
async def test_the_tour_on_postgresql(room, stack):
    assert "Hit" in (await take_tour(room, stack)).texts


def test_a_phrase_with_no_translation_is_shown_in_english():
    with speaking("de"):
        assert _("A new phrase for {count} players", count=1_500) == "A new phrase for 1.500 players"


async def test_descriptions_and_choices_are_translated_and_names_are_not(room):
    tree, translator = room.env.bot.tree, CommandTranslator()
    parts = [await command.get_translated_payload(tree, translator) for command in tree.get_commands()]
    for part in parts:
        parts += part.get("options", [])
        assert not part.get("name_localizations")
        for locale in TRANSLATED:
            with speaking(locale):
                shown = part.get("description_localizations", {}).get(locale, part["description"])
                assert shown == _(part["description"]), part["name"]
        assert len(part.get("choices", [])) <= 25
        texts = [part["description"], *part.get("description_localizations", {}).values()]
        for choice in part.get("choices", []):
            texts += choice.get("name_localizations", {}).values()
        assert max(map(len, texts)) <= 100, part["name"]
