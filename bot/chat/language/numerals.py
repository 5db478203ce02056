"""Reads a whole number, in digits or in the numerals of Chinese, Japanese and Korean."""

import re

from kanjize import kanji2number

from bot.chat.language.words import spoken

# The units that may also follow a decimal, as in 1.5万.
UNITS = dict.fromkeys("千천", 10**3) | dict.fromkeys("万萬만", 10**4) | dict.fromkeys("億亿억", 10**8)

# Groups of three as in 1,000,000, or as India writes 10,00,000. Zero cents may follow.
_DIGITS = re.compile(
    r"(?P<whole>[0-9]+|[1-9][0-9]{0,2}(?P<separator>[.,'\u2019 ])[0-9]{3}((?P=separator)[0-9]{3})*"
    r"|[1-9][0-9]?(,[0-9]{2})+,[0-9]{3})((?P<mark>[.,])00?)?"
)
_AS_JAPANESE = str.maketrans(
    "零两兩萬亿영일이삼사오육칠팔구십백천만억", "\u3007二二万億\u3007一二三四五六七八九十百千万億"
)
_AS_DIGITS = str.maketrans("\u3007一二三四五六七八九", "0123456789")
_ONE_TO_NINE = "[一二三四五六七八九]"
_UNDER_10000 = "([1-9]?千)?(0?[1-9]?百)?(0?[1-9]?十)?[0-9]{0,4}"
_IN_ORDER = re.compile(f"(?=.)({_UNDER_10000}億(?!万))?({_UNDER_10000}万)?{_UNDER_10000}")
# Too many digits for their place, or a zero that stands before no digit.
_STRAY_DIGITS = re.compile("十[0-9]{2}|百[0-9]{3}|千[0-9]{4}|(?!^0$)(?<![0-9])0+(?![0-9])")
# 二三万 is "20,000 or 30,000". Digits side by side are one number only if a zero is among them.
_ROUGHLY = re.compile(f"{_ONE_TO_NINE}{{2}}(?!{_ONE_TO_NINE}*\u3007)|[0-9]{_ONE_TO_NINE}|{_ONE_TO_NINE}[0-9]")
# 1万5 is 15,000 in Chinese, and 10,005 in Japanese.
_CUT_SHORT = re.compile("百[1-9](?![0-9十])|[千万][1-9][0-9]?(?![0-9十百千])|億[1-9][0-9]?$")


def whole_number(text: str) -> int | None:
    """None if the text is no whole number, or could be two. It must have ASCII digits and plain spaces."""
    text = text.replace("、", ",")  # The comma key of a Japanese keyboard types this.
    found = _DIGITS.fullmatch(text)
    return _in_digits(found) if found else _in_numerals(text)


def _in_digits(found: re.Match[str]) -> int | None:
    whole, mark = found["whole"], found["mark"]
    separators = re.findall("[^0-9]", whole)
    if mark in separators:
        return None
    # A lone point or comma separates thousands in some languages, and starts a fraction in the others.
    if mark and not separators and mark != spoken().decimal_mark:
        return None
    if not mark and separators in (["."], [","]) and separators != [spoken().separator]:
        return None
    return int(re.sub("[^0-9]", "", whole))


def _in_numerals(text: str) -> int | None:
    """kanjize reads only Japanese numerals, and guesses at unclear ones, so we convert and check first."""
    japanese = re.sub(" ?([十百千万億]) ?", r"\1", text.translate(_AS_JAPANESE))
    if _ROUGHLY.search(japanese):
        return None
    if spoken().separator == "," and re.search("[万億]", japanese):
        japanese = re.sub("(?<=[1-9]),(?=[0-9]{3})", "", japanese)
    # Korean leaves the 1 out of 만.
    mixed = re.sub("^(?=[万億])", "1", japanese.translate(_AS_DIGITS))
    if not _IN_ORDER.fullmatch(mixed) or _STRAY_DIGITS.search(mixed) or _CUT_SHORT.search(mixed):
        return None
    return kanji2number(mixed)
