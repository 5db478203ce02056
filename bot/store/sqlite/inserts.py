"""Inserts many rows with one statement.

`executemany` would need Python's global lock again for each row, and a busy event loop seldom gives it up.
"""

import re
from collections.abc import Sequence
from functools import cache

from bot.store.connection import Values

MOST_ROWS = 64


def in_one_step(insert: str, rows: Sequence[Values]) -> tuple[str, list[object]]:
    """The statement and the values that do what an `INSERT … VALUES` would for each of these rows."""
    # Room is made for 1, 2, 4 … rows, so that there are few statements and they stay prepared.
    room = 1 << (len(rows) - 1).bit_length()
    statement, names = _with_room(insert, room)
    values = [row[name] for row in rows for name in names]
    unused = [0] * (len(names) * (room - len(rows)))  # sqlite3 takes 15 times as long to bind a None.
    return statement, [*values, *unused, len(rows)]


@cache
def _with_room(insert: str, room: int) -> tuple[str, list[str]]:
    before, row, after = re.split(r"VALUES (\(.*?\))", insert)
    rows = ", ".join([re.sub(r":\w+", "?", row)] * room)
    columns = ", ".join(f"column{number}" for number in range(1, row.count(",") + 2))
    return f"{before} SELECT {columns} FROM (VALUES {rows}) LIMIT ? {after}", re.findall(r":(\w+)", row)
