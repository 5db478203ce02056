"""The numbered formats of the stored data. A number means the same tables on either database."""

from collections.abc import Iterable
from importlib.resources import files

from bot.errors import Problem
from bot.faults import log

# Tables whose rows a restore may overwrite: the bot fills them by itself, or keeps them for only a day.
_NO_GAME = {"house", "puzzles", "receipts", "forgotten", "blackjack_format", "leases"}


class NotUpgraded(Problem):
    """The database is in an older format, and only a start of the bot may change that."""


def migrations(package: str) -> dict[int, str]:
    """The package's SQL, in order, by the format that it leads to.

    A format has one file for each feature that changed, such as `0004_receipts.sql`. They run in the order of
    their names, in one transaction.
    """
    formats: dict[int, str] = {}
    for script in sorted((files(package) / "migrations").iterdir(), key=lambda script: script.name):
        if script.name.endswith(".sql"):
            number = int(script.name[:4])
            formats[number] = formats.get(number, "") + script.read_text(encoding="utf-8") + "\n"
    return formats


def check_format(version: int, newest: int, name: object) -> None:
    """Refuses a database that a later release has migrated."""
    if version > newest:
        raise Problem(
            f"{name} is from a newer release (format {version}; this release reads up to {newest}). "
            "Upgrade the bot."
        )


def check_upgraded(version: int, newest: int, name: object) -> None:
    """Refuses a database that has yet to be migrated."""
    if version < newest:
        raise NotUpgraded(
            f"{name} is from an older release (format {version}; this release uses {newest}). "
            "Start the bot once with `blackjack run`, which upgrades it, and then try again."
        )


def log_opening(name: object, found: int, newest: int) -> None:
    """Logs which database is in use, and what was done to it. `found` is the format that it had."""
    # A host who sees "new" without expecting it knows that the folder is wrong, or that the disk was wiped.
    log.info("The database is %s%s", name, "" if found else ". It is new, and empty.")
    if 0 < found < newest:
        log.info("Upgraded the database from format %d to format %d.", found, newest)


def game_query(tables: Iterable[str]) -> str:
    """A query that gives a row if these tables hold anything that a restore would lose."""
    filled = [f'EXISTS (SELECT 1 FROM "{table}")' for table in tables if table not in _NO_GAME]
    return f"SELECT 1 WHERE {' OR '.join(filled)}"
