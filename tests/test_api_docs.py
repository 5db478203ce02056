import doctest
import re
from pathlib import Path

import pytest

import bot.terminal
import rules
from tests.hands import played

PAGE = Path(__file__).parents[1] / "docs" / "api.md"


def test_the_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8", verbose=False)
    assert attempted and not failed


def pasted(value):
    return eval(repr(value), {name: getattr(rules, name) for name in rules.__all__})


def test_a_repr_can_be_pasted():
    round = played("8S 8H", "KS 7H", dealer="9D 7D", then="3C 2C", moves="split", rules=rules.CASINO, bet=10)
    finished = played("KS QS", dealer="10H 9H", moves="stand").view()
    for value in (rules.Card("T", "S"), round.position(), round.view(), finished):
        assert pasted(value) == value
    for cards in (rules.Deck(), rules.Deck(""), rules.Hand(), rules.BlackjackHand("O'Neil", "AS TH")):
        assert (type(pasted(cards)), vars(pasted(cards))) == (type(cards), vars(cards))
    copy = pasted(round)
    copy.play(rules.Move.HIT)
    round.play(rules.Move.HIT)
    assert copy.view() == round.view()


@pytest.mark.parametrize("package", [rules, bot.terminal], ids=lambda package: package.__name__)
def test_the_page_lists_exactly_the_exported_names(package):
    tables = re.findall(rf"^\| In `{package.__name__}` .*?\n\n", PAGE.read_text("utf-8"), re.M | re.S)
    assert set(re.findall(r"^\| `(\w+)", "".join(tables), re.M)) == set(package.__all__)
