import doctest
import re
from pathlib import Path

import pytest

import bot.terminal
import rules

PAGE = Path(__file__).parents[1] / "docs" / "api.md"


def test_the_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8", verbose=False)
    assert attempted and not failed


@pytest.mark.parametrize("package", [rules, bot.terminal], ids=lambda package: package.__name__)
def test_the_page_lists_exactly_the_exported_names(package):
    tables = re.findall(rf"^\| In `{package.__name__}` .*?\n\n", PAGE.read_text("utf-8"), re.M | re.S)
    assert set(re.findall(r"^\| `(\w+)", "".join(tables), re.M)) == set(package.__all__)
