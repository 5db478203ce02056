import gc
import tracemalloc

import pytest

from bot import settings
from bot.chat.language import languages
from bot.chat.language.languages import language_name, read_language, suggest_languages
from bot.settings import AUTO, LANGUAGES


def forget_names():
    languages._all_names.cache_clear()
    languages._own_names.cache_clear()


@pytest.fixture
def add_language(monkeypatch):
    """As if its catalogue had been there at the start."""

    def add_language(code):
        for module in (settings, languages):
            monkeypatch.setattr(module, "LANGUAGES", (*LANGUAGES, code))
        forget_names()

    yield add_language
    forget_names()


def test_every_language_has_a_name_and_can_still_be_chosen_by_its_code():
    for code in (AUTO, *LANGUAGES):
        assert read_language(code) == read_language(language_name(code)) == code
        assert next(iter(suggest_languages(language_name(code)))) == code


@pytest.mark.parametrize(
    ("code", "names"),
    {
        "en-US": "English",
        "es-ES": "Spanish, Español, Español (España)",
        "es-419": "Spanish (Latin America), Español (Latinoamérica)",
        "pt-BR": "Portuguese, Português, Português (Brasil), PT_br",
        "zh-CN": "简体中文, Chinese, Chinese (Simplified), Simplified Chinese",
        "zh-TW": "繁體中文, Chinese (Traditional), Traditional Chinese",
        "id": "Bahasa Indonesia, Indonesian",
    }.items(),
)
def test_a_language_is_known_by_each_of_its_names(code, names):
    assert {read_language(typed) for typed in names.split(", ")} == {code}


@pytest.mark.parametrize(
    ("code", "shown"),
    [("en-GB", "English (United Kingdom)"), ("he", "עברית"), ("de (copy)", "de (copy)")],
)
async def test_a_catalogue_that_is_added_needs_no_code(room, add_language, code, shown):
    add_language(code)
    assert language_name(code) == shown
    assert read_language("English") == "en-US"
    suggested = await room.ada.autocomplete(room.channel, "settings", "language", shown)
    assert suggested[0]["value"] == code
    assert "(changed)" in (await room.slash(room.ada, "settings", language=shown)).text


@pytest.mark.slow
def test_babels_data_is_not_kept_once_the_names_are_known():
    language_name("zh-TW")  # Babel's data that is common to all languages does stay.
    forget_names()
    gc.disable()
    tracemalloc.start()
    try:
        suggest_languages("")
        kept, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
        gc.enable()
    assert kept < 2**20
    assert peak < 10 * 2**20
