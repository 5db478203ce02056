from fractions import Fraction
from gettext import NullTranslations

import pytest
from babel.numbers import format_compact_decimal
from hypothesis import given
from hypothesis import strategies as st
from kanjize import number2kanji

from bot.chat.language import words
from bot.chat.language.amounts import read_amount
from bot.chat.language.words import speaking
from bot.settings import LANGUAGES


@pytest.mark.parametrize(
    ("typed", "amount"),
    [
        ("250", 250), (" 1,500 ", 1_500), ("1 500", 1_500), ("\uff11\uff12\uff13", 123), ("0", 0),
        ("2.5k", 2_500), ("2,5 K", 2_500), (".5k", 500), ("1m", 10**6), ("1,000,000", 10**6),
        ("Half", Fraction(1, 2)), ("25%", Fraction(1, 4)), ("12.5 %", Fraction(1, 8)), ("ALL", "most"),
    ],
)  # fmt: skip
def test_amounts_as_players_type_them(typed, amount):
    found = read_amount(typed)
    assert (found, type(found)) == (amount, type(amount))


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "lots",
        "-5",
        "1.500",
        "1.000",
        "1,5",
        "2.5",
        "12,34",
        "1,500k",
        "0,500",
        "150%",
        "%5%",
        "1e3",
        "10²",
        "5 10",
        "9" * 5_000,
    ],
    ids=lambda typed: typed[:9],
)
def test_what_is_unclear_is_not_read(typed):
    assert read_amount(typed) is None


def read_in(locale, typed, second_locale=None):
    with speaking(locale):
        return read_amount(typed, second_locale)


@pytest.mark.parametrize("locale", ["en-US", "de", "ja"])
def test_what_is_clear_in_any_language(locale):
    written = {
        105: ["一百零五", "百\u3007五"],
        250: ["二五\u3007", "两百五十", "이백오십", "2百50"],
        500: ["五百", "오백", "๕๐๐", "५००", "500 Chips", "$500", "500 €", "\uffe5500", "$ 500 chips"],
        1_500: ["1.500,00", "1,500.00", "1 500,00 €", "1'500", "千五百", "$1.5k", "1.5천"],
        10_000: ["만", "一萬", "१० k"],
        10_500: ["1万500", "一万零五百"],
        15_000: ["1万5000", "\uff11万\uff15千", "一万五千", "1.5万", "만오천", "1만 5천", "1만5000 chips"],
        100_000: ["1,00,000", "₹१,००,०००", "十万", "십만"],  # noqa: RUF001
        1_000_000: ["1.000.000", "1,000,000", "10,00,000", "100万"],
        120_000_000: ["1億2千万", "一亿两千万", "1.2억", "1억 2000만"],
    }
    for amount, texts in written.items():
        assert {text: read_in(locale, text) for text in texts} == dict.fromkeys(texts, amount)


@pytest.mark.parametrize("locale", ["en-US", "de", "ja", "zh-CN", "ko"])
@pytest.mark.every_language
def test_what_could_mean_two_amounts_in_any_language(locale):
    unclear = [
        *("1万5", "一万五", "1만5", "二百五", "三千五万", "1万25", "1億5", "二三万", "이삼백", "1万半"),
        *("百百", "1万50000", "5百500", "5十百", "1万2万", "1億万", "1万 5 000", "-五百", "1.5万5千"),
        *("一千零十", "1万00", "0百", "5五"),
        *("1.500,50", "1,500,00", "1.500.00", "1,00,00", "1.000,000", "$", "chips", "$25%", "$all", "5$5"),
    ]
    assert [text for text in unclear if read_in(locale, text) is not None] == []


@pytest.mark.parametrize(
    ("typed", "in_english", "in_german"),
    [("$1,500", 1_500, None), ("1.500 €", None, 1_500), ("10.00", 10, None), ("10,00", None, 10),
     ("1万5,000", 15_000, None)],
)  # fmt: skip
def test_a_lone_point_or_comma_follows_the_language(typed, in_english, in_german):
    assert (read_in("en-US", typed), read_in("de", typed)) == (in_english, in_german)


@pytest.mark.parametrize(
    ("locale", "amounts"),
    [
        ("id", {"2 M": None, "Rp 2m": None, "2m koin": None, "2 jt": 2_000_000, "2k": 2_000}),
        ("vi", {"2k5": 2_500, "12K5 xu": 12_500, "2k": 2_000, "2k50": None, "2k05": None, "2k0": None}),
        ("vi", {"2k 5": None, "2,5k5": None, "k5": None, "2k5k": None, "2k#": None, "2k5%": None}),
        ("en-US", {"2k5": None, "2 M": 2_000_000}),
        ("ja", {"1、500": 1_500, "\uff11\uff64500円": 1_500, "1万5、000": 15_000, "1、000、000": 10**6}),
        (
            "ja",
            {"2、3万": None, "2、3千": None, "二、三百": None, "1、5": None, "10、00": None, "1、5k": None},
        ),
    ],
)
def test_a_languages_own_ways_to_write_a_number(locale, amounts):
    assert {text: read_in(locale, text) for text in amounts} == amounts


def test_an_ending_that_is_unclear_in_either_language_is_unclear():
    assert (read_in("id", "2 M", "en-US"), read_in("en-US", "2 M", "id")) == (None, None)


@pytest.mark.parametrize("locale", LANGUAGES)
def test_no_languages_standard_short_number_is_misread(locale):
    for chips in (2 * 10**power for power in range(3, 13)):
        for length in ("short", "long"):
            text = format_compact_decimal(chips, format_type=length, locale=locale.replace("-", "_"))
            assert read_in(locale, text) in (chips, None), text


@given(st.integers(1, 10**11))
def test_japanese_numerals_are_never_misread(chips):
    assert read_amount(number2kanji(chips)) in (chips, None)
    assert read_amount(number2kanji(chips % 1_000 * 10)) == chips % 1_000 * 10


@given(st.text("015,、. $%#k万億千百十五二零만", max_size=8))
def test_no_text_raises_or_bets_below_zero(typed):
    assert (read_amount(typed) or 0) >= 0


def test_the_servers_words_work_too_but_not_its_separators():
    assert read_in("pt-BR", "tout") is None
    typed = {"tout": "most", "tudo": "most", "moitié": Fraction(1, 2), "2 mille": 2_000, "2 mil": 2_000}
    assert {text: read_in("pt-BR", text, "fr") for text in typed} == typed
    assert (read_in("en-US", "1.500", "de"), read_in("en-US", "1,500", "de")) == (None, 1_500)


def test_a_languages_own_words_are_read_unless_the_other_disagrees(monkeypatch):
    class Czech(NullTranslations):
        def pgettext(self, context, phrase):
            return {"k=1000": "tis=1000, mil=1000000", "chip, chips": "žeton, žetonů, Kč"}.get(phrase, phrase)

    languages = {"cs": words.Language(Czech()), "pt-BR": words.language_for("pt-BR")}
    monkeypatch.setattr(words, "language_for", languages.get)
    assert [read_in("cs", text) for text in ("2 mil", "500 žetonů", "Kč 2 tis")] == [2_000_000, 500, 2_000]
    assert [read_in("pt-BR", text, "cs") for text in ("2 mil", "2 tis")] == [None, 2_000]
