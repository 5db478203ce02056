import codecs
import json
import os
import re
from pathlib import Path

import msgspec
import pytest

from bot import config
from bot.errors import Problem

EXAMPLE = Path(__file__).parents[2] / "config.example.toml"
TEXT = '# café\r\ntoken = "a.b.c"\r\ndecks = 8'
URL = "postgresql://u:SECRET@host/x"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in list(os.environ):
        if variable.startswith(("BLACKJACK_", "DISCORD_TOKEN")):
            monkeypatch.delenv(variable)


@pytest.fixture(params=["the environment", ".env"])
def load_variable(request, monkeypatch):
    """Loads the settings with one variable set, in each of the two places."""

    def load_variable(variable, text):
        if request.param == ".env":
            return load(f"{variable}={text}\n", ".env")
        monkeypatch.setenv(variable, text)
        return config.load()

    load_variable.place = request.param
    return load_variable


def load(data, name="config.toml"):
    Path(name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return config.load()


def refusal(function, *arguments):
    """The message of the `Problem` that the call raises, which must be one line with no secret."""
    with pytest.raises(Problem) as problem:
        function(*arguments)
    message = str(problem.value)
    assert "SECRET" not in message
    assert "\n" not in message
    return message


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(encoding) for encoding in ENCODINGS),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.replace("\r\n", "\r").encode(),
    ],
)
def test_a_config_is_read_however_it_was_saved(data):
    setup = load(data)
    assert setup.token() == ("a.b.c", "config.toml")
    assert setup.config.defaults().decks == 8


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("deks = 4", "'deks' in config.toml is not a setting. Did you mean decks?"),
        ("Min-Bet = 4", "Did you mean min_bet?"),
        ("BLACKJACK_DECKS = 4", "Did you mean decks?"),
        ("[bot]\ntoken = 'SECRET'", "top level"),
        ("decks = 'six'", "decks in config.toml must be a whole number, not text"),
        ("decks = 9", "decks in config.toml must be a whole number <= 8"),
        ("http_port = 65536", "must be a whole number <= 65535"),
        ("card_art = 1", "card_art in config.toml must be true or false"),
        ("token = ['SECRET']", "must be text in quotes, not a list"),
        ("min_bet = 50\nmax_bet = 20", "min_bet (50) is above max_bet (20)"),
        ('database = "C:\\bots\\new.db"', "single quotes"),
        ('database = "~no-such-user/x.db"', "no such home folder"),
        ("SECRETSECRETSECRETSECRETSECRET.b.c = 1", "A very long key"),
        ("decks = " + "9" * 5000, "too many digits"),
        ("decks = 0x" + "f" * 5000, "decks in config.toml must be a whole number <= 8"),
        ("decks = " + "[" * 5000, "nested too deeply"),
        ("decks = " + "{a=" * 3000, "nested too deeply"),
        ("a." * 20_000 + "a = 1", "has 40,005 bytes, and the limit is 10,000"),
        ("decks =\xa04", "no-break spaces"),
        ("language = 'Klingon'", "language must be one of auto, en-US"),
        ("timezone = 'Mars/Olympus'", "timezone must be"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_config_names_the_cause_and_never_the_token(text, says):
    message = refusal(load, text)
    assert says in message
    assert "config.toml" in message


@pytest.mark.parametrize("key", ["prefix", "owner_id", "guild", "status", "max_chips", "DISCORD_TOKEN"])
def test_a_key_that_is_no_typo_gets_the_list_and_no_guess(key):
    message = refusal(load, f"{key} = 'SECRET'")
    settings = ", ".join(config.Config.__struct_fields__)
    assert message == f"'{key}' in config.toml is not a setting. The settings are {settings}."


@pytest.mark.parametrize(
    "line", ["decks = 5", "token = SECRET", "token = \u201cSECRET\u201d", 'database = "C:\\Users"', "SECRET"]
)
def test_bad_toml_is_named_by_its_line_with_no_guessed_advice(line):
    message = refusal(load, f"decks = 4\n{line}\n")
    assert message.startswith("config.toml is not valid TOML")
    assert re.search(r"at line 2, column \d+\)\. config\.example\.toml shows the form\.$", message)


@pytest.mark.parametrize("field", msgspec.structs.fields(config.Config), ids=lambda field: field.name)
def test_every_setting_can_come_from_a_variable(load_variable, field):
    match msgspec.inspect.type_info(field.type):
        case msgspec.inspect.BoolType():
            value = not field.default
        case msgspec.inspect.IntType():
            value = field.default + 1
        case _:
            value = "other"
    named = {"language": "en-US", "timezone": "Asia/Tokyo", "privacy_url": "https://example.com"}
    value = named.get(field.name, value)
    setup = load_variable(f"BLACKJACK_{field.name.upper()}", str(value))
    assert setup.config == config.Config(**{field.name: value})


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("max_bet", "20_000", 20_000),
        ("decks", ' "8"\r', 8),
        ("decks", "", 6),
        ("hints", "OFF", False),
        ("hints", "0", False),
        ("naturals", "yes", True),
        ("language", "DE", "de"),
        ("database", "'my bot.db'", "my bot.db"),
        ("database", r"C:\new\bot@home.db", r"C:\new\bot@home.db"),
    ],
)
def test_a_variable_as_people_type_it(load_variable, name, text, value):
    assert getattr(load_variable(f"BLACKJACK_{name.upper()}", text).config, name) == value


@pytest.mark.parametrize(
    ("variable", "text", "says"),
    [
        ("BLACKJACK_DECKS", "SECRET", "must be a whole number"),
        ("BLACKJACK_DECKS", "9", "must be a whole number <= 8"),
        ("BLACKJACK_DECKS", "9" * 5000, "must be a whole number"),
        ("BLACKJACK_MAX_BET", "1.000", "must be a whole number"),
        ("BLACKJACK_HINTS", "SECRET", "must be true or false"),
        ("BLACKJACK_MIN_BET", "20000", "min_bet (20,000) is above max_bet (10,000)"),
        ("BLACKJACK_DEKS", "SECRET", "Did you mean BLACKJACK_DECKS?"),
        ("BLACKJACK_DATABASE_URL", "postgres://u:SECRET@host/x", "Did you mean BLACKJACK_DATABASE?"),
        ("BLACKJACK_DATABASE", "~no-such-user/x.db", "no such home folder"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_variable_is_named_with_its_place(load_variable, variable, text, says):
    message = refusal(load_variable, variable, text)
    assert says in message
    assert re.search(f"{variable}'? in {load_variable.place}", message)


def test_a_platforms_own_variables_are_left_alone(monkeypatch):
    monkeypatch.setenv("BLACKJACK_PORT", "tcp://127.0.0.1:80")
    monkeypatch.setenv("BLACKJACK_SERVICE_HOST", "127.0.0.1")
    assert config.load().config == config.Config()


def test_an_unknown_setting_in_the_env_file_is_refused():
    assert "'BLACKJACK_PREFIX' in .env is not a setting" in refusal(load, "BLACKJACK_PREFIX=!", ".env")


def test_the_environment_wins_then_the_env_file_then_the_config(monkeypatch):
    Path("config.toml").write_text("decks = 4\nmin_bet = 1\nkeep_days = 1\nmax_bet = 1")
    Path(".env").write_text("BLACKJACK_DECKS=5\nBLACKJACK_MIN_BET=2\nBLACKJACK_MAX_BET=2")
    monkeypatch.setenv("BLACKJACK_DECKS", "7")
    monkeypatch.setenv("BLACKJACK_MIN_BET", "")
    assert config.load().config == config.Config(decks=7, min_bet=2, max_bet=2, keep_days=1)


def test_the_order_of_the_tokens_places(monkeypatch):
    assert config.load().token() is None
    config.load().save_token("a.a.a")
    assert config.load().token() == ("a.a.a", "token.txt")
    assert load("token = 'b.b.b'").token() == ("b.b.b", "config.toml")
    assert load("DISCORD_TOKEN=c.c.c", ".env").token() == ("c.c.c", ".env")
    monkeypatch.setenv("BLACKJACK_TOKEN", "d.d.d")
    assert config.load().token() == ("d.d.d", "BLACKJACK_TOKEN")
    monkeypatch.setenv("DISCORD_TOKEN", ' "Bot e.e.e"\n')
    assert config.load().token() == ("e.e.e", "DISCORD_TOKEN")


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "text",
    [
        "DISCORD_TOKEN=a.b.c",
        "# café\r\n\r\nDISCORD_TOKEN=a.b.c \r\n",
        "export DISCORD_TOKEN='a.b.c'\n",
        '  DISCORD_TOKEN = "a.b.c"  # the bot\n',
        "discord_token=Bot a.b.c\r",
        "DISCORD_TOKEN=\u201ca.b.c\u201d\n",
        "DISCORD_TOKEN=old\nDISCORD_TOKEN=a.b.c\n",
        "DEBUG\nother.program=1\nMINE=a.b.c\nDISCORD_TOKEN=${MINE}\n",
    ],
)
def test_an_env_file_is_read_however_it_was_written_and_saved(text, encoding):
    assert load(text.encode(encoding), ".env").token() == ("a.b.c", ".env")
    assert "DISCORD_TOKEN" not in os.environ


@pytest.mark.parametrize(
    "line",
    [
        "SECRET.b.c",
        "DISCORD_TOKEN: SECRET",
        "DISCORD_TOKEN:SECRET",
        "DISCORD_TOKEN SECRET",
        'DISCORD_TOKEN="SECRET',
        '"DISCORD_TOKEN=SECRET"',
        "set DISCORD_TOKEN=SECRET",
        "$env:DISCORD_TOKEN='SECRET'",
    ],
)
def test_a_bad_line_in_the_env_file_is_named_and_not_shown(line):
    assert refusal(load, f"A=1\n\n\n{line}\nB=2\n", ".env").startswith(".env, line 4: cannot read it.")


def test_a_line_that_powershell_added_in_utf_16_is_refused_and_not_shown():
    data = b"A=1\n" + "DISCORD_TOKEN=SECRET\r\n".encode("utf-16-le")
    assert refusal(load, data, ".env") == "Cannot read .env as text. Save it as UTF-8."


def test_a_path_that_the_locale_cannot_spell_is_refused(monkeypatch):
    monkeypatch.setattr(os, "fsencode", lambda path: str(path).encode("ascii"))
    assert "locale lacks" in refusal(load, "backup_folder = 'données'")


def test_a_folder_named_env_is_no_env_file():
    Path(".env").mkdir()
    assert config.load().config == config.Config()


def test_only_the_env_file_beside_the_config_is_read():
    Path("bot").mkdir()
    Path("bot/config.toml").touch()
    Path("bot/.env").write_text("BLACKJACK_DECKS=4")
    Path(".env").write_text("BLACKJACK_HINTS=false")
    assert config.load(Path("bot/config.toml")).config == config.Config(decks=4)


@pytest.mark.parametrize("name", ["database", "backup_folder"])
def test_a_path_is_relative_to_the_config_but_a_variable_to_the_working_directory(monkeypatch, name):
    path, variable = Path("bot/config.toml"), f"BLACKJACK_{name.upper()}"
    path.parent.mkdir()
    path.write_text(f"{name} = 'a'")
    assert getattr(config.load(path), name) == Path("bot/a")
    Path("bot/.env").write_text(f"{variable}=b")
    assert getattr(config.load(path), name) == Path("b")
    monkeypatch.setenv(variable, "~/c")
    assert getattr(config.load(path), name) == Path.home() / "c"


@pytest.mark.parametrize(
    ("text", "folder"), [("", "backups"), ("database = 'data/a.db'\nbackup_folder = ''", "data/backups")]
)
def test_backups_go_beside_the_database_by_default(text, folder):
    assert load(text).backup_folder == Path(folder)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ('backup_folder = "s3://key:SECRET@bucket/x"', "must be the path of a folder"),
        (f'backup_folder = "{URL}"', "must be the path of a folder"),
        ('backup_folder = "C:\\backups"', "holds a control character"),
        ('backup_folder = "~no-such-user/x"', "starts with ~, but there is no such home folder"),
        ("backup_days = -1", "must be a whole number >= 0"),
        ("backup_days = 3651", "must be a whole number <= 3650"),
        ("backup_days = false", "must be a whole number, not true or false"),
    ],
)
def test_a_bad_setting_for_backups_is_named(text, says):
    assert refusal(load, text).startswith(f"{text.split()[0]} in config.toml {says}")


@pytest.mark.parametrize(
    "url",
    [
        "http://example.com",
        "https://example.com:8443/@ada/my_bot/privacy%28en%29.md?a=1&b=2#data",
        pytest.param("https://example.com/".ljust(512, "x"), id="the longest"),
    ],
)
def test_a_privacy_url_is_kept_as_it_was_written(load_variable, url):
    assert load_variable("BLACKJACK_PRIVACY_URL", url).config.privacy_url == url


@pytest.mark.parametrize(
    "url",
    [
        *("example.com/privacy", "ftp://example.com", "javascript:alert", "https://", "https:///privacy"),
        *("https://privacy", "https://ada:SECRET@example.com", "https://example.com:port"),
        *(f"https://example.com/a{character}b" for character in "()[]<> \t\n\\\"'`|\u2028\u202e"),
        "https://example.com/\n",
    ],
)
def test_a_privacy_url_that_is_no_web_address_or_could_end_its_link_is_refused(url):
    message = refusal(load, f"privacy_url = {json.dumps(url)}")
    assert message.startswith("privacy_url in config.toml must be a web address")


def test_a_privacy_url_that_is_too_long_is_told_the_limit(load_variable):
    url = "https://example.com/".ljust(513, "x")
    assert "has 513 characters, and the limit is 512" in refusal(load_variable, "BLACKJACK_PRIVACY_URL", url)


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("language", "DE", "de"),
        ("language", "pt_br", "pt-BR"),
        ("language", "Auto", "auto"),
        ("timezone", "america/new_york", "America/New_York"),
        ("timezone", "utc", "UTC"),
    ],
)
def test_a_language_or_a_time_zone_is_read_in_any_letter_case(name, text, value):
    assert getattr(load(f"{name} = '{text}'").config, name) == value


@pytest.mark.parametrize(
    "address",
    [
        "mysql://u:SECRET@host/x",
        "sqlite:///SECRET.db",
        "jdbc:postgresql://host/x?password=SECRET",
        "postgres:/u:SECRET@host/x",
        "u:SECRET@host/x",
        "host=h user=u password=SECRET",
    ],
)
def test_any_other_address_is_refused_and_not_shown(load_variable, address):
    assert "must be the path of a file, or a URL" in refusal(load_variable, "BLACKJACK_DATABASE", address)


@pytest.mark.parametrize("url", ["postgres://u:SECRET@host/x", '"postgresql://u:SECRET@host/x"'])
def test_a_postgresql_url_is_never_taken_for_a_file(load_variable, url):
    setup = load_variable("BLACKJACK_DATABASE", url)
    assert setup.database == url.strip('"')


@pytest.mark.parametrize("variable", ["DATABASE_URL", "BLACKJACK_DATABASE"])
@pytest.mark.parametrize("scheme", ["postgresql+asyncpg", "postgresql+psycopg2", "PostgreSQL"])
def test_a_url_that_names_a_driver_is_postgresql(load_variable, variable, scheme):
    assert load_variable(variable, URL.replace("postgresql", scheme)).database == URL


@pytest.mark.parametrize("address", [f"jdbc:{URL}", f"psql '{URL}'", "postgres:/u:SECRET@h/x", "dbname=x"])
def test_a_platforms_postgresql_in_another_form_never_starts_a_game_in_sqlite(monkeypatch, address):
    monkeypatch.setenv("DATABASE_URL", address)
    assert re.match(
        "DATABASE_URL in the environment must be .* starts with postgresql://", refusal(config.load)
    )
    Path("blackjack.db").touch()
    assert config.load().database == Path("blackjack.db")


def test_the_platforms_url_is_used_when_there_is_no_other_database(load_variable):
    setup = load_variable("DATABASE_URL", f'"{URL}"')
    assert setup.database == URL
    assert setup.database_note == f"The database comes from DATABASE_URL in {load_variable.place}."


@pytest.mark.parametrize(
    ("file", "text", "url", "because"),
    [
        ("config.toml", "database = 'blackjack.db'", URL, "database in config.toml is set"),
        (".env", "BLACKJACK_DATABASE=blackjack.db", URL, "BLACKJACK_DATABASE in .env is set"),
        ("blackjack.db", "", URL, "blackjack.db exists"),
        ("config.toml", "", "mysql://u:SECRET@host/x", "does not start with postgresql://"),
    ],
)
def test_otherwise_the_log_says_why_it_is_ignored(monkeypatch, file, text, url, because):
    monkeypatch.setenv("DATABASE_URL", url)
    setup = load(text, file)
    assert setup.database == Path("blackjack.db")
    assert setup.database_note.startswith("DATABASE_URL in the environment is ignored, because")
    assert because in setup.database_note
    assert "SECRET" not in setup.database_note


def test_the_file_that_outranks_the_platforms_url_is_the_one_beside_the_config(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", URL)
    path = Path("bot/config.toml")
    path.parent.mkdir()
    path.touch()
    Path("blackjack.db").touch()
    assert config.load(path).database == URL
    Path("bot/blackjack.db").touch()
    assert config.load(path).database == Path("bot/blackjack.db")


@pytest.mark.parametrize(
    "pasted",
    [
        "<a.b.c>",
        "`a.b.c`",
        "Bot <a.b.c>",
        '"<a.b.c>"',
        "DISCORD_TOKEN=a.b.c",
        'export DISCORD_TOKEN="<a.b.c>"',
        "token = 'a.b.c'",
        "Token: a.b.c",
    ],
)
def test_a_token_is_found_in_what_people_paste(monkeypatch, pasted):
    assert load(f"{pasted}\r\n", "token.txt").token() == ("a.b.c", "token.txt")
    monkeypatch.setenv("DISCORD_TOKEN", pasted)
    assert config.load().token() == ("a.b.c", "DISCORD_TOKEN")


def test_no_repr_shows_a_secret():
    setup = load("token = 'SECRET'\ndatabase = 'postgres://u:SECRET@host/x'")
    assert "SECRET" not in repr(setup)
    assert "SECRET" not in repr(setup.token())


def test_only_a_config_that_was_asked_for_must_exist():
    assert config.load().config == config.Config()
    assert refusal(config.load, Path("other.toml")) == "There is no config file at other.toml."


def test_the_example_explains_every_setting_with_its_default():
    text = EXAMPLE.read_text(encoding="utf-8")
    assert load(text).config == config.Config()
    explained = re.findall(r"^# .*\n(\w+) = ", text, re.MULTILINE)
    assert sorted(explained) == sorted(config.Config.__struct_fields__)
