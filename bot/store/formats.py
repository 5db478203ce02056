"""The numbered formats of the stored data. A number means the same tables on either database."""

from collections.abc import Iterable
from importlib.resources import files

from bot.errors import Problem

# Tables whose rows a restore may overwrite: the bot fills them by itself, or keeps them for only a day.
_NO_GAME = {"house", "puzzles", "receipts", "forgotten", "blackjack_format", "leases"}


def migrations(package: str) -> dict[int, str]:
    """The package's scripts, in order, by the format that each leads to."""
    scripts = sorted((files(package) / "migrations").iterdir(), key=lambda script: script.name)
    return {
        int(script.name[:4]): script.read_text(encoding="utf-8")
        for script in scripts
        if script.name.endswith(".sql")
    }


def check_format(version: int, newest: int, name: object) -> None:
    """Refuses a database that a later release has migrated."""
    if version > newest:
        raise Problem(
            f"{name} is from a newer release (format {version}; this release reads up to {newest}). "
            "Upgrade the bot."
        )


def game_query(tables: Iterable[str]) -> str:
    """A query that gives a row if these tables hold anything that a restore would lose."""
    filled = [f'EXISTS (SELECT 1 FROM "{table}")' for table in tables if table not in _NO_GAME]
    return f"SELECT 1 WHERE {' OR '.join(filled)}"
