"""The owner's configuration: config.toml, the environment, and the saved token."""

import difflib
import os
import re
import tomllib
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec

from bot.errors import Problem
from bot.files import read_text, replacing
from bot.settings import Settings, explain

DEFAULT_PATH = Path("config.toml")
TOKEN_FILE = "token.txt"


class Config(Settings, frozen=True, kw_only=True):
    token: str = ""
    database: Annotated[str, msgspec.Meta(min_length=1)] = "blackjack.db"
    card_art: bool = True
    keep_days: Annotated[int, msgspec.Meta(ge=1, le=36_500)] = 90

    def defaults(self) -> Settings:
        return Settings(**{name: getattr(self, name) for name in Settings.__struct_fields__})

    def __repr__(self) -> str:
        return "Config(...)"  # It holds the token.


class Token(NamedTuple):
    value: str
    source: str


class Setup(NamedTuple):
    """A config, and where its file is or would be. Its paths are relative to that file."""

    config: Config
    path: Path

    @property
    def database(self) -> Path:
        if override := os.environ.get("BLACKJACK_DATABASE"):
            return Path(override).expanduser()
        return self.path.parent / Path(self.config.database).expanduser()

    @property
    def token_file(self) -> Path:
        return self.path.with_name(TOKEN_FILE)

    @property
    def no_token(self) -> str:
        return (
            f"There is no bot token. Set DISCORD_TOKEN, or `token` in {self.path}, "
            "or run `blackjack run` in a terminal to be walked through getting one."
        )

    def token(self) -> Token | None:
        if text := os.environ.get("DISCORD_TOKEN", "").strip():
            return _read_token(text, "DISCORD_TOKEN")
        if text := self.config.token.strip():
            return _read_token(text, str(self.path))
        if self.token_file.exists() and (text := read_text(self.token_file).strip()):
            return _read_token(text, str(self.token_file))
        return None

    def save_token(self, token: str) -> None:
        try:
            with replacing(self.token_file, private=True) as scratch:
                scratch.write_text(token + "\n", encoding="ascii")
        except OSError as error:
            raise Problem(f"Cannot write {self.token_file}: {error.strerror}.") from None


def _read_token(text: str, source: str) -> Token:
    token = text.strip().strip("\"'").removeprefix("Bot ")
    if not re.fullmatch(r"[!-~]+", token):
        raise Problem(f"The token in {source} has spaces or unusual characters. Copy it again.")
    return Token(token, source)


def load(path: Path | None = None) -> Setup:
    """Without a path, config.toml is read if it is there."""
    try:
        text = read_text(path or DEFAULT_PATH)
    except FileNotFoundError:
        if path:
            raise Problem(f"There is no config file at {path}.") from None
        text = ""
    path = path or DEFAULT_PATH
    try:
        values = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Problem(f"{path} is not valid TOML: {error}.{_advice(text, str(error))}") from None
    for key in values:
        if key not in Config.__struct_fields__:
            raise Problem(f"{path} has {_unknown(key, values[key])}")
    if re.search(r"[\x00-\x1f]", str(values.get("database", ""))):
        raise Problem(f"In {path}, database holds a control character. {_BACKSLASHES}")
    try:
        return Setup(msgspec.convert(values, Config), path)
    except msgspec.ValidationError as error:
        raise Problem(f"In {path}, {explain(error)}.") from None


_BACKSLASHES = "Put a path with backslashes in 'single quotes'."


def _advice(text: str, error: str) -> str:
    """The line itself is never quoted, since it may hold the token."""
    found = re.search(r"line (\d+)", error)
    line = text.split("\n")[int(found[1]) - 1] if found else text.rstrip().rpartition("\n")[2]
    if re.search("[\u2018\u2019\u201c\u201d]", line):
        return ' Use straight quotes ("), not curly ones.'
    if "\u00a0" in line:
        return " The line has a no-break space, as pasted text often does. Type it again."
    if "\\" in line:
        return f" {_BACKSLASHES}"
    return ' Write key = value, with text in "quotes", true or false in lower case, and plain numbers.'


def _unknown(key: str, value: object) -> str:
    if len(key) > 24:
        return "a key that is too long to be a setting. config.example.toml lists them all."
    if isinstance(value, dict):
        return f"a section {key!r}. Every setting goes at the top level, with no [section] above it."
    nearest = difflib.get_close_matches(key.lower(), Config.__struct_fields__, n=1, cutoff=0)[0]
    return f"an unknown key {key!r}. The nearest known one is {nearest!r}."
