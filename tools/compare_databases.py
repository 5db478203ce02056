"""Compares two SQLite files of the same format, apart from what a backup or a restore replaces."""

import sqlite3
from contextlib import closing
from pathlib import Path

REPLACED = {"next_secret", "last_round", "last_table", "last_event", "backed_up_at", "scrub_due"}


def differences(first: Path, second: Path) -> list[str]:
    """The tables in which one file has a row that the other lacks."""
    with closing(sqlite3.connect(first)) as db:
        db.execute("ATTACH ? AS other", (str(second),))
        tables = db.execute("SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name").fetchall()
        return [table for (table,) in tables if _differs(db, table)]


def _differs(db: sqlite3.Connection, table: str) -> bool:
    columns = db.execute("SELECT name FROM pragma_table_info(?)", (table,)).fetchall()
    kept = ", ".join(f'"{column}"' for (column,) in columns if column not in REPLACED)
    ours, theirs = f"SELECT {kept} FROM main.{table}", f"SELECT {kept} FROM other.{table}"
    return any(db.execute(f"{a} EXCEPT {b} LIMIT 1").fetchall() for a, b in [(ours, theirs), (theirs, ours)])
