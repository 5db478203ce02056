"""The owner's configuration: the environment, .env, config.toml and the saved token."""

import configparser
import difflib
import io
import os
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Annotated, NamedTuple

import dotenv.main
import dotenv.parser
import msgspec

from bot.errors import Problem
from bot.files import read_text, replacing
from bot.settings import AUTO, LANGUAGES, Settings, timezones

DEFAULT_PATH = Path("config.toml")
ENV_FILE = ".env"
TOKEN_FILE = "token.txt"

_PREFIX = "BLACKJACK_"
# The memory that tomllib needs for a dotted key grows with the square of the key's length.
_MAX_CONFIG_BYTES = 10_000
# SQLAlchemy's URLs also name a driver, as in postgresql+asyncpg://.
_POSTGRES_SCHEME = re.compile(r"(postgres(?:ql)?)(?:\+\w+)?://", re.IGNORECASE)
# A URL, the user:password@host of a mistyped one, or a connection string.
_ADDRESS = re.compile(r"://|:[^:/\\]*@|password=|dbname=", re.IGNORECASE)
# It has no space, bracket, quote or backslash, any of which could end a link in Markdown.
_WEB_ADDRESS = re.compile(r"https?://[\w-]+(\.[\w-]+)+(:\d{1,5})?([/?#][\w.~:/?#@!$&*+,;=%-]*)?", re.ASCII)
_MAX_WEB_ADDRESS = 512  # Discord's limit for the address of a link button.
_QUOTES = "\"'\u2018\u2019\u201c\u201d"
_LONGEST_KEY_SHOWN = 24
_PLATFORM_URL = "DATABASE_URL"  # Hosting platforms set it when a database is attached.
# What people paste before a token, such as DISCORD_TOKEN=, and around it.
_TOKEN_NAME = re.compile(r"^(?:(?:export|set) +)?\w*token *[=:]", re.IGNORECASE)
_TOKEN_WRAPPING = f"{_QUOTES}<>` "
# For msgspec's errors, such as "Expected `int` >= 4".
_PLAIN_WORDS = {
    "Expected": "must be",
    ", got": ", not",
    "`int`": "a whole number",
    "`float`": "a decimal number",
    "`bool`": "true or false",
    "`str`": "text in quotes",
    "`array`": "a list",
    "`object`": "a section",
}


class Config(Settings, frozen=True, kw_only=True):
    """Every setting: the owner's own, and the defaults for each server."""

    token: str = ""
    database: Annotated[str, msgspec.Meta(min_length=1)] = "blackjack.db"
    card_art: bool = True
    keep_days: Annotated[int, msgspec.Meta(ge=1, le=36_500)] = 90
    backup_folder: str = ""  # If empty, `backups` beside the database.
    backup_days: Annotated[int, msgspec.Meta(ge=0, le=3_650)] = 7
    privacy_url: str = ""
    http_port: Annotated[int, msgspec.Meta(ge=0, le=65_535)] = 0
    http_host: Annotated[str, msgspec.Meta(min_length=1)] = "127.0.0.1"

    def defaults(self) -> Settings:
        """The settings of a server whose admins have changed nothing."""
        return Settings(**{name: getattr(self, name) for name in Settings.__struct_fields__})

    def __repr__(self) -> str:
        return "Config(...)"  # It holds the token, and perhaps the database's password.


_TYPES = {field.name: field.type for field in msgspec.structs.fields(Config)}
# Each variable's setting. DISCORD_TOKEN comes last, so that it wins over BLACKJACK_TOKEN.
_VARIABLES = {_PREFIX + name.upper(): name for name in _TYPES} | {"DISCORD_TOKEN": "token"}


class Token(NamedTuple):
    """The bot's token, and the variable or file that it came from."""

    value: str
    source: str

    def __repr__(self) -> str:
        return f"Token(..., source={self.source!r})"


class Source(NamedTuple):
    """Where a setting was given: its key in a file, or with no file, its variable in the environment."""

    key: str
    file: Path | None

    def __str__(self) -> str:
        return f"{self.key} in {self.file or 'the environment'}"


class Setup(NamedTuple):
    """A config, where its file is or would be, and the source of each setting that was given."""

    config: Config
    path: Path
    sources: Mapping[str, Source] = {}
    database_note: str = ""  # For the log: what became of DATABASE_URL, if it is set.

    @property
    def database(self) -> Path | str:
        """The SQLite file, or PostgreSQL's URL, which only `bot.store.name_of` may show."""
        if scheme := _POSTGRES_SCHEME.match(self.config.database):
            return f"{scheme[1].lower()}://{self.config.database[scheme.end() :]}"
        return self._path_in("database")

    @property
    def database_is_the_platforms(self) -> bool:
        """Whether the database comes from DATABASE_URL, which the host may not have meant for the bot."""
        return self._source_of("database").key == _PLATFORM_URL

    @property
    def backup_folder(self) -> Path:
        """Where the automatic backups of an SQLite database go."""
        if self.config.backup_folder:
            return self._path_in("backup_folder")
        database = self.database
        return (database.parent if isinstance(database, Path) else self.path.parent) / "backups"

    @property
    def token_file(self) -> Path:
        """Where `save_token` keeps the token."""
        return self.path.with_name(TOKEN_FILE)

    @property
    def no_token(self) -> str:
        """What to tell an owner when `token` finds none."""
        return (
            f"There is no bot token. Set DISCORD_TOKEN in the environment or in "
            f"{self.path.with_name(ENV_FILE).absolute()}, or `token` in {self.path}, "
            "or run `blackjack run` in a terminal to be walked through getting one."
        )

    def token(self) -> Token | None:
        """The token in the settings, or else the saved one."""
        if text := self.config.token.strip():
            source = self._source_of("token")
            return _read_token(text, str(source.file or source.key))
        if self.token_file.exists() and (text := read_text(self.token_file).strip()):
            return _read_token(text, str(self.token_file))
        return None

    def save_token(self, token: str) -> None:
        """Writes the token to a file that only this user can read."""
        try:
            with replacing(self.token_file, private=True) as scratch:
                scratch.write_text(token + "\n", encoding="ascii")
        except OSError as error:
            raise Problem(f"Cannot write {self.token_file}: {error.strerror}.") from None

    def _path_in(self, setting: str) -> Path:
        """A path in the config starts from the config's folder, and a variable's from the working one."""
        folder = self.path.parent if self._source_of(setting).key == setting else Path()
        return folder / Path(getattr(self.config, setting)).expanduser()

    def _source_of(self, name: str) -> Source:
        return self.sources.get(name, Source(name, self.path))


class _Given(NamedTuple):
    name: str
    value: object
    source: Source


def load(path: Path | None = None) -> Setup:
    """Reads and checks the settings. The environment wins, then the .env beside the config, then the config.

    Without a path, config.toml is read if it is there. Raises `Problem`, which never quotes a value.
    """
    config_file = path or DEFAULT_PATH
    env_file = config_file.parent / ENV_FILE
    given = list(_from_config_file(config_file, required=path is not None))
    offered = None
    for variables, file in ((_read_env_file(env_file), env_file), (os.environ, None)):
        given += _from_variables(variables, file)
        if url := _unquote(variables.get(_PLATFORM_URL) or ""):
            offered = _Given("database", url, Source(_PLATFORM_URL, file))
    note = ""
    if offered and (reason := _reason_to_ignore(offered, given, config_file.parent)):
        note = f"{offered.source} is ignored, because {reason}."
    elif offered:
        note = f"The database comes from {offered.source}."
        given.append(offered)
    for setting in given:
        _check(setting)
    sources = {setting.name: setting.source for setting in given}
    try:
        config = msgspec.convert({setting.name: _respelt(setting) for setting in given}, Config)
    except msgspec.ValidationError as error:
        # The types and ranges are sound, so `Settings` has refused a name or a pair of values.
        culprits = " and ".join(str(source) for name, source in sources.items() if name in str(error))
        raise Problem(f"Check {culprits}: {error}.") from None
    return Setup(config, config_file, sources, note)


def _reason_to_ignore(offered: _Given, given: list[_Given], folder: Path) -> str | None:
    """DATABASE_URL may be another program's, so it never replaces a database that the host already has."""
    chosen = [setting.source for setting in given if setting.name == "database"]
    default = folder / Config().database
    if chosen:
        return f"{chosen[-1]} is set"
    # A PostgreSQL address in a form that we do not read, such as jdbc:postgresql://, is refused later.
    if not re.search(r"postgres\S*:/|\bdbname=", str(offered.value), re.IGNORECASE):
        return "it does not start with postgresql://"
    if os.access(default, os.F_OK):
        return f"{default.absolute()} exists. To use the URL, put it in BLACKJACK_DATABASE"
    return None


def _from_config_file(path: Path, *, required: bool) -> Iterator[_Given]:
    try:
        text = read_text(path, max_bytes=_MAX_CONFIG_BYTES)
        values = tomllib.loads(text)
    except FileNotFoundError:
        if required:
            raise Problem(f"There is no config file at {path}.") from None
        return
    except tomllib.TOMLDecodeError as error:
        advice = "config.example.toml shows the form."
        if "\xa0" in text:  # Text that is copied from a web page has these, and they cannot be seen.
            advice += " The file has no-break spaces, so type that line's spaces again."
        raise Problem(f"{path} is not valid TOML: {error}. {advice}") from None
    except ValueError:
        raise Problem(f"{path} has a number with too many digits for any setting.") from None
    except RecursionError:
        raise Problem(f"{path} has brackets nested too deeply. No setting takes brackets.") from None
    for key, value in values.items():
        if key in _TYPES:
            yield _Given(key, value, Source(key, path))
        elif isinstance(value, dict) and len(key) <= _LONGEST_KEY_SHOWN:
            raise Problem(
                f"{path} has a section {key!r}. Every setting goes at the top level, in no [section]."
            )
        else:
            raise _unknown(Source(key, path), list(_TYPES))


def _read_env_file(path: Path) -> Mapping[str, str | None]:
    # Some people give this name to a virtual environment's folder.
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises in a folder that cannot be read.)
        return {}
    variables = []
    # By itself, python-dotenv skips a line that it cannot parse, and takes almost any word for a name.
    for entry in dotenv.parser.parse_stream(io.StringIO(read_text(path))):
        name_pattern = r"\w+" if entry.value is None else r"[\w.-]+"
        if entry.error or (entry.key and not re.fullmatch(name_pattern, entry.key)):
            entry_text = entry.original.string
            blank_lines = entry_text.removesuffix(entry_text.lstrip()).count("\n")
            raise Problem(
                f"{path}, line {entry.original.line + blank_lines}: cannot read it. "
                "Write one NAME=value a line, as in DISCORD_TOKEN=..., and save the file as UTF-8."
            )
        if entry.key:
            variables.append((entry.key, entry.value))
    expanded = dotenv.main.resolve_variables(variables, override=True)  # Fills in each ${NAME}.
    return {name.upper(): value for name, value in expanded.items()}


def _from_variables(variables: Mapping[str, str | None], file: Path | None) -> Iterator[_Given]:
    for variable in variables:
        is_unknown = variable.startswith(_PREFIX) and variable not in _VARIABLES
        # Platforms put names such as BLACKJACK_PORT in the environment, so there only a typo is refused.
        if is_unknown and (file or _misspelt(variable, list(_VARIABLES))):
            raise _unknown(Source(variable, file), list(_VARIABLES))
    for variable, name in _VARIABLES.items():
        if text := _unquote(variables.get(variable) or ""):
            source = Source(variable, file)
            yield _Given(name, _parse(text, _TYPES[name], source), source)


def _parse(text: str, annotation: object, source: Source) -> object:
    """A variable's text as the type of its setting."""
    try:
        match msgspec.inspect.type_info(annotation):
            case msgspec.inspect.BoolType():
                return configparser.ConfigParser.BOOLEAN_STATES[text.lower()]
            case msgspec.inspect.IntType():
                return int(text)
    except KeyError:
        raise Problem(f"{source} must be true or false.") from None
    except ValueError:
        raise Problem(f"{source} must be a whole number, written like 1000.") from None
    return text


def _check(setting: _Given) -> None:
    name, value, source = setting
    try:
        msgspec.convert(value, _TYPES[name])
    except msgspec.ValidationError as error:
        cause = str(error)
        for term, words in _PLAIN_WORDS.items():
            cause = cause.replace(term, words)
        raise Problem(f"{source} {cause}.") from None
    text = str(value)
    if name == "database" and not _POSTGRES_SCHEME.match(text):
        _check_path(text, source, "the path of a file, or a URL that starts with postgresql://")
    elif name == "backup_folder":
        _check_path(text, source, "the path of a folder on this machine")
    elif name == "privacy_url" and text:
        _check_web_address(text, source)


def _check_path(text: str, source: Source, expected: str) -> None:
    if _ADDRESS.search(text):
        raise Problem(f"{source} must be {expected}.")
    if re.search(r"[\x00-\x1f]", text):
        raise Problem(f"{source} holds a control character. Put a path with backslashes in 'single quotes'.")
    try:
        os.fsencode(Path(text).expanduser())
    except UnicodeEncodeError:
        raise Problem(f"{source} has a letter that this system's locale lacks. Set PYTHONUTF8=1.") from None
    except RuntimeError:
        raise Problem(
            f"{source} starts with ~, but there is no such home folder. Write the full path."
        ) from None


def _check_web_address(text: str, source: Source) -> None:
    if len(text) > _MAX_WEB_ADDRESS:
        raise Problem(f"{source} has {len(text):,} characters, and the limit is {_MAX_WEB_ADDRESS}.")
    if not _WEB_ADDRESS.fullmatch(text):
        raise Problem(
            f"{source} must be a web address such as https://example.com/privacy. Write a space, bracket, "
            "quote or letter outside A to Z as its percent code, such as %28 for ( and %29 for )."
        )


def _respelt(setting: _Given) -> object:
    """The value, with a language or a time zone in its proper spelling, such as pt-BR for PT_br."""
    name, value, _ = setting
    if name == "language":
        return _spelling_among((AUTO, *LANGUAGES), str(value).replace("_", "-"))
    if name == "timezone" and value != "UTC":  # Listing the zones is slow, and most configs say UTC.
        return _spelling_among(timezones(), str(value))
    return value


def _spelling_among(names: Iterable[str], text: str) -> str:
    return next((name for name in names if name.lower() == text.lower()), text)


def _unknown(source: Source, known: list[str]) -> Problem:
    meant = _misspelt(source.key, known)
    advice = f"Did you mean {meant}?" if meant else f"The settings are {', '.join(known)}."
    # A long key may be a token that was pasted in the wrong place.
    key = (
        repr(source.key) if len(source.key.removeprefix(_PREFIX)) <= _LONGEST_KEY_SHOWN else "A very long key"
    )
    return Problem(f"{source._replace(key=key)} is not a setting. {advice}")


def _misspelt(key: str, known: list[str]) -> str | None:
    """The known key that this one is only a letter or two away from, if any."""
    by_name = {other.upper().removeprefix(_PREFIX): other for other in known}
    close = difflib.get_close_matches(key.upper().removeprefix(_PREFIX), by_name, n=1, cutoff=0.8)
    return by_name[close[0]] if close else None


def _unquote(text: str) -> str:
    """Drops the quotes around a value. `docker run --env-file` and Windows' `set` leave them in."""
    text = text.strip()
    is_quoted = len(text) > 1 and text[0] in _QUOTES and text[-1] in _QUOTES
    return text[1:-1].strip() if is_quoted else text


def _read_token(text: str, source: str) -> Token:
    token = _TOKEN_NAME.sub("", text).strip(_TOKEN_WRAPPING).removeprefix("Bot ").strip(_TOKEN_WRAPPING)
    if not re.fullmatch(r"[!-~]+", token):
        raise Problem(f"The token in {source} has spaces or unusual characters. Copy it again.")
    return Token(token, source)
