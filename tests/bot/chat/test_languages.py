"""Holds every catalogue against the source, and against Discord's limits."""

import re
import string
from collections import Counter
from fractions import Fraction
from functools import cache
from gettext import NullTranslations, c2py

import babel
import discord
import pytest
from babel.messages import Catalog
from markdown_it import MarkdownIt

from bot.chat.gateway.translator import CommandTranslator
from bot.chat.language import words
from bot.chat.language.amounts import read_amount
from bot.chat.language.words import _, number, speaking
from bot.chat.layout.parts import as_typed, bold, length
from bot.chat.layout.round_parts import NewHand
from bot.chat.messages.bets import bet_form, bet_suggestions
from bot.chat.messages.refusals import PHRASES
from bot.errors import Reason
from bot.games.chips import Suggestions
from bot.settings import LANGUAGES, MAX_CHIPS
from tests.tour import take_tour
from tools import catalogues

TRANSLATED = LANGUAGES[1:]
COMMONMARK = MarkdownIt("commonmark", {"html": False}).enable("strikethrough")
BLOCKS = MarkdownIt("commonmark").disable("inline")
# Discord's rules, as simple-markdown has them: an escape, code, bold, and italics.
DISCORD = re.compile(
    r"\\[^0-9A-Za-z\s]|`[^`]+`|\*\*(?P<strong>(?:\\.|[^\\])+?)\*\*(?!\*)"
    r"|\*(?=\S)(?P<em>(?:\*\*|\\.|\s+(?:\\.|[^\s*\\]|\*\*)|[^\s*\\])+?)\*(?!\*)"
)
# They start or end in punctuation, an emoji or a space, or are nothing once escaped.
AWKWARD_NAMES = ["Ada", "_Ada_", "「Ada」", "🎲", " Ada\\", "Ada ", "\u202e"]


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


@cache
def catalogue_of(locale):
    """English is the source itself."""
    if locale in TRANSLATED:
        return catalogues.read(catalogues.FOLDER / f"{locale}.po")
    return catalogues.source_phrases()


def wordings(locale):
    """Each phrase's message, with each form in which this language shows it."""
    for message in phrases(catalogue_of(locale)).values():
        for text in filter(None, forms(message.string if locale in TRANSLATED else message.id)):
            yield message, text


def filled(text, value):
    return _(text, **{name: value for name, *_rest in placeholders(text)})


@pytest.mark.parametrize("locale", TRANSLATED)
@pytest.mark.every_language
def test_each_translation_fits_its_phrase(locale):
    """A phrase with no translation yet is shown in English, and `tools.catalogues` lists it."""
    catalogue = catalogue_of(locale)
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


@pytest.mark.parametrize("locale", [known.value for known in discord.Locale])
@pytest.mark.every_language
def test_plural_forms_are_the_languages_own(locale, tmp_path):
    path = tmp_path / f"{locale}.po"
    catalogues.update(path, Catalog())
    category = babel.Locale.parse(locale, sep="-").plural_form
    for catalogue in [catalogues.read(path), *([catalogue_of(locale)] if locale in TRANSLATED else [])]:
        form = c2py(catalogue.plural_expr)
        pairs = {(category(count), form(count)) for count in range(1, 125)}
        assert len(pairs) == len(dict(pairs)), "Counts that Unicode's CLDR treats alike get different forms."
        assert catalogue.num_plurals == 1 or len(pairs) == len({index for _name, index in pairs})


def as_commonmark(text):
    """How often each style is used, and the text that is left outside code."""
    (inline,) = COMMONMARK.parseInline(text)
    styles = Counter(token.tag for token in inline.children if token.nesting == 1)
    return styles, "".join(token.content for token in inline.children if token.type == "text")


@cache
def blocks(text):
    return [token.type for token in BLOCKS.parse(filled(text, 2))]


def as_discord(text):
    styles = Counter(found.lastgroup for found in DISCORD.finditer(text) if found.lastgroup)
    return styles, DISCORD.sub(lambda found: found["strong"] or found["em"] or "", text)


@pytest.mark.parametrize("locale", LANGUAGES)
@pytest.mark.every_language
def test_no_markdown_is_shown_raw(locale):
    for _message, text in wordings(locale):
        if "*" in text:
            shown = [filled(text, as_typed(name)) for name in AWKWARD_NAMES[: None if "{" in text else 1]]
        else:
            shown = [filled(text, bold(as_typed("(Ada)")))] if re.search("(?<!`){", text) else []
        for markup in shown:
            strong = re.sub("`.*?`", "", markup).count("**") // 2
            for styles, left in (as_commonmark(markup), as_discord(markup)):
                assert "*" not in left, markup
                assert styles["strong"] == strong, markup


@pytest.mark.parametrize("locale", TRANSLATED)
@pytest.mark.every_language
def test_no_phrase_turns_into_a_list_or_a_heading(locale):
    for message, text in wordings(locale):
        if "place" not in (message.context or ""):  # A place on a board never starts a line.
            assert blocks(text) == blocks(forms(message.id)[0]), text


def test_asterisks_are_padded_only_where_they_would_show():
    assert (
        _("**{name}** wins, *so* `a*「b」*c`", name=as_typed("*Ada*"))
        == r"**\*Ada\*** wins, *so* `a*「b」*c`"
    )
    assert _("は**「A」**を") == "は**\u2060「A」\u2060**を"


def test_numbers_can_be_grouped_as_in_india():
    class Hindi(NullTranslations):
        def pgettext(self, context, phrase):
            return "1,00,000" if phrase == "100,000" else phrase

    number = words.Language(Hindi()).number
    shown = [number(999), number(1_000), number(99_999), number(100_000), number(-123_456_789.25, 2)]
    assert shown == ["999", "1,000", "99,999", "1,00,000", "−12,34,56,789.25"]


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
        (box,) = bet_form(NewHand(), "").children
        for example in box.component.placeholder.split(" · "):
            assert read_amount(example), example
        assert (
            max(map(length, bet_suggestions(Suggestions(*range(MAX_CHIPS - 5, MAX_CHIPS))).values())) <= 100
        )


def labels_in(payload):
    if isinstance(payload, dict) and "style" in payload and payload.get("label"):
        yield payload["label"]
    elif isinstance(payload, dict | list):
        for part in payload.values() if isinstance(payload, dict) else payload:
            yield from labels_in(part)


@pytest.mark.slow
async def test_labels_and_forms_fit_in_every_language(room, stack):
    """The tour, in English, tells which phrases have a limit."""
    seen = await take_tour(room, stack)
    labels = [label for sent in room.env.http_requests for label in labels_in(sent.json)]
    # Discord allows a label 80 characters, but advises 38.
    limits = dict.fromkeys(labels, 38)
    for form in seen.forms:
        (box,) = form["components"]
        limits |= {box["description"]: 100, box["component"]["placeholder"]: 100}
        limits |= {text: min(45, limits.get(text, 45)) for text in (form["title"], box["label"])}
    # A number in a label is a placeholder in its phrase.
    limits = {re.sub(r"\d[\d,]*", "{}", text): limit for text, limit in limits.items()}
    assert {"Hit", "Play again", "Your bet"} <= limits.keys()
    for locale in LANGUAGES:
        for message, text in wordings(locale):
            if limit := limits.get(re.sub(r"\d[\d,]*|\{\w+\}", "{}", forms(message.id)[-1])):
                assert length(filled(text, 1_000)) <= limit, f"{locale}: {text}"


@pytest.mark.parametrize("locale", ["de", "ru", "ja"])
async def test_the_tour_in_another_language(room, stack, locale):
    room.env.bot.locale = discord.Locale(locale)
    seen = await take_tour(room, stack)  # It checks each message's limits.
    with speaking(locale):
        assert _("Hit") in seen.texts


@pytest.mark.postgres_only
async def test_the_tour_on_postgresql(room, stack):
    assert "Hit" in (await take_tour(room, stack)).texts


def test_every_language_of_discord_has_a_catalogue():
    assert {locale.value for locale in discord.Locale} - {"en-GB"} <= set(LANGUAGES)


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
                for choice in part.get("choices", []):
                    assert choice.get("name_localizations", {}).get(locale, choice["name"]) == _(
                        choice["name"]
                    )
        assert len(part.get("choices", [])) <= 25
        texts = [part["description"], *part.get("description_localizations", {}).values()]
        for choice in part.get("choices", []):
            texts += choice.get("name_localizations", {}).values()
        assert max(map(len, texts)) <= 100, part["name"]


def longest_text(part):
    """What Discord counts against a command: the longest version of each field."""
    texts = [
        [part.get(field, ""), *part.get(f"{field}_localizations", {}).values()]
        for field in ("name", "description")
    ]
    own = sum(max(map(len, versions)) for versions in texts) + len(str(part.get("value", "")))
    return own + sum(map(longest_text, part.get("options", []) + part.get("choices", [])))


async def test_registering_the_commands_keeps_no_language_and_fits(room, monkeypatch):
    monkeypatch.setattr(words, "language_for", None)  # Loading a language would fail.
    tree, translator = room.env.bot.tree, CommandTranslator()
    payloads = [await command.get_translated_payload(tree, translator) for command in tree.get_commands()]
    assert any("de" in payload.get("description_localizations", {}) for payload in payloads)
    assert max(map(longest_text, payloads)) <= 8_000
