"""Plays every command and button in a made-up language, in which any English that is left stands out."""

import io
import re
import string

import pytest
from babel.messages import pofile

from bot.chat.language import words
from bot.chat.messages import refusals
from bot.errors import Reason
from tests.tour import take_tour
from tools.catalogues import source_phrases

CYRILLIC = str.maketrans(string.ascii_letters, "".join(map(chr, range(0x410, 0x410 + 52))))
# Names, commands, code, timestamps, seals and the chart's letters are the same in every language.
UNTRANSLATED = re.compile(
    r"Ada|Ben|Cleo|Dee|/[a-z]+|`[^`]*`|<[#@&]+\d+>|UTC|auto|\*\*(?:A=11?|X,X|[DR][hsp])\*\*|<t:\d+:\w>|[0-9a-f]{32}|\*\*[HSDPR]\*\*"
)


def made_up(phrase):
    return re.sub(r"\{\w+\}|`.*?`|(\w+)", lambda m: m[0].translate(CYRILLIC) if m[1] else m[0], phrase)


@pytest.fixture
def made_up_language(monkeypatch):
    catalogue, po = source_phrases(), io.BytesIO()
    for message in filter(lambda message: message.id, catalogue):
        message.string = tuple(map(made_up, message.id)) if message.pluralizable else made_up(message.id)
    catalogue.fuzzy = False
    pofile.write_po(po, catalogue)
    language = words.Language(words._read_catalogue(po.getvalue()))
    monkeypatch.setattr(words, "language_for", lambda locale: language)


async def test_no_english_is_left(room, stack, made_up_language):
    seen = await take_tour(room, stack)
    assert seen.pressed == room.env.bot.buttons.by_tag.keys()
    assert seen.typed == {
        c.qualified_name for c in room.env.bot.tree.walk_commands() if hasattr(c, "callback")
    }
    for text in seen.texts:
        assert not re.search("[A-Za-z]", UNTRANSLATED.sub("", text)), text


def test_every_reason_has_a_phrase():
    assert set(refusals.PHRASES) == set(Reason)


def test_ordinals():
    places = [1, 2, 3, 4, 11, 12, 21, 113, 1_002]
    assert " ".join(map(words.ordinal, places)) == "1st 2nd 3rd 4th 11th 12th 21st 113th 1,002nd"
