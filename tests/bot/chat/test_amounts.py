from fractions import Fraction

import pytest

from bot.chat.messages.amounts import read_amount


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
