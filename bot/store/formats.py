"""The numbered formats of the stored data. A number means the same tables on either database."""

from importlib.resources import files

from bot.errors import Problem

# Gives a row if a restore would lose something. It works on every format.
HOLDS_A_GAME = """
    SELECT 1 WHERE EXISTS (SELECT 1 FROM players) OR EXISTS (SELECT 1 FROM servers)
        OR EXISTS (SELECT 1 FROM rounds) OR EXISTS (SELECT 1 FROM tables)"""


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
