import re
from importlib.metadata import version
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import host, main

SECRET = bytes(range(32)).hex()


def blackjack(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


@pytest.mark.parametrize(
    ("options", "first"),
    [
        ([], "A♥ 10♠ 3♥ 10♣"),
        (["--cut", "lucky"], "9♦ 3♦ 2♣ Q♥"),
        (["--cut-hex", "6c75636b79"], "9♦ 3♦ 2♣ Q♥"),
        (["--decks", "6"], "J♥ A♥ 10♦ 4♣"),
    ],
)
def test_verify_prints_the_seal_and_the_order(options, first):
    output = blackjack("verify", "--secret", SECRET.upper(), *options).output
    assert output.startswith("Seal: 630dcd29")
    assert f"1bd710dd\nOrder: {first} " in output


def test_the_script_in_the_docs_agrees_with_verify(capsys):
    page = (Path(__file__).parents[3] / "docs" / "fairness.md").read_text(encoding="utf-8")
    (script,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    exec(script, {})
    assert capsys.readouterr().out == blackjack("verify", "--secret", SECRET, "--cut", "lucky").output


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["verify", "--secret", "abc"], "3 digits, and a secret has 64"),
        (["verify", "--secret", "xy" * 32], "--secret must be"),
        (["verify", "--secret", SECRET, "--cut-hex", "6"], "--cut-hex must be"),
        (["verify", "--secret", SECRET, "--cut", "a", "--cut-hex", "61"], "not both"),
        (["highscores", "--server", "1", "--scores", "."], "not both"),
        (["highscores", "--scores", "typo.txt"], "does not exist"),
        (["highscores", "--server", "1"], "no database at"),
        (["backup", "copy.db"], "no database at"),
    ],
)
def test_bad_input_is_named_and_leaves_no_file(arguments, says, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("BLACKJACK_DATABASE", raising=False)
    result = blackjack(*arguments)
    assert (result.exit_code != 0, says in result.output) == (True, True)
    assert list(tmp_path.iterdir()) == []


def test_highscores_prints_the_files_board(tmp_path):
    (tmp_path / "scores").write_text("Ben 2\nAda 3\n")
    assert (
        blackjack("highscores", "--scores", str(tmp_path / "scores")).output
        == "High scores\n1. Ada  3\n2. Ben  2\n"
    )


def test_version():
    assert version("discord-blackjack") in blackjack("--version").output


def test_the_demo_says_how_to_get_simcord(monkeypatch):
    monkeypatch.setattr(host, "find_spec", lambda _: None)
    assert 'pip install ".[demo]"' in blackjack("demo").output
