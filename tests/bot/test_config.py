import codecs
import re
from pathlib import Path

import pytest

from bot import config
from bot.errors import Problem
from bot.files import read_text

EXAMPLE = Path(__file__).parents[2] / "config.example.toml"
TEXT = '# café\r\ntoken = "a.b.c"\r\ndecks = 8'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.delenv("BLACKJACK_DATABASE", raising=False)


def load(data):
    Path("config.toml").write_bytes(data if isinstance(data, bytes) else data.encode())
    return config.load()


@pytest.mark.parametrize(
    "data",
    [
        *(
            TEXT.encode(encoding)
            for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
        ),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.replace("\r\n", "\r").encode(),
    ],
)
def test_a_config_is_read_however_it_was_saved(data):
    setup = load(data)
    assert (setup.token().value, setup.config.defaults().decks) == ("a.b.c", 8)


def test_a_stray_zero_byte_does_not_make_a_file_utf_16():
    Path("scores").write_bytes(b"Ada 12\0\nBen 3\n")
    assert read_text(Path("scores")) == "Ada 12\0\nBen 3\n"


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("deks = 4", "unknown key 'deks'. The nearest known one is 'decks'"),
        ("DISCORD_TOKEN = 'SECRET'", "nearest known one is 'token'"),
        ("[bot]\ntoken = 'SECRET'", "top level"),
        ("decks = 'six'", "decks must be a whole number, not text"),
        ("decks = 9", "decks must be a whole number <= 8"),
        ("card_art = 1", "card_art must be true or false"),
        ("token = ['SECRET']", "token must be text in quotes, not a list"),
        ("min_bet = 50\nmax_bet = 20", "min_bet (50) is above max_bet (20)"),
        ("\ntoken = SECRET", "not valid TOML: Invalid value (at line 2"),
        ("token = \u201cSECRET\u201d", "straight quotes"),
        ('database = "C:\\Users\\bot.db"', "single quotes"),
        ('database = "C:\\bots\\new.db"', "single quotes"),
        ("token =\u00a0'SECRET'", "no-break space"),
        ("SECRETSECRETSECRETSECRETSECRET.b.c = 1", "too long"),
        ("#" * 1_000_001, "limit is 1 MB"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_config_names_the_cause_and_never_the_token(text, says):
    with pytest.raises(Problem, match=re.escape(says)) as problem:
        load(text)
    assert ("config.toml" in str(problem.value), "SECRET" in str(problem.value)) == (True, False)


def test_the_environment_overrides_the_file(monkeypatch):
    setup = load('token = "a.b.c"\ndatabase = "a.db"')
    monkeypatch.setenv("DISCORD_TOKEN", ' "Bot x.y.z"\n')
    monkeypatch.setenv("BLACKJACK_DATABASE", "b.db")
    assert (setup.token(), setup.database) == (("x.y.z", "DISCORD_TOKEN"), Path("b.db"))
    assert "a.b.c" not in repr(setup)


def test_only_a_config_that_was_asked_for_must_exist():
    assert config.load().config == config.Config()
    with pytest.raises(Problem, match=r"no config file at other\.toml"):
        config.load(Path("other.toml"))


def test_the_example_explains_every_setting_with_its_default():
    setup = config.load(EXAMPLE)
    assert setup.config == config.Config()
    assert setup.database == EXAMPLE.with_name("blackjack.db")
    explained = re.findall(r"^# .*\n(\w+) = ", EXAMPLE.read_text(encoding="utf-8"), re.MULTILINE)
    assert sorted(explained) == sorted(config.Config.__struct_fields__)
