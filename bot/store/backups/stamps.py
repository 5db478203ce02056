"""Which game an SQLite file holds, and how far that game had got. It can be read in every format."""

import hashlib
from pathlib import Path
from typing import NamedTuple

import aiosqlite

from bot.store.sqlite import file


class Stamp(NamedTuple):
    """What tells one database or backup from another."""

    game: str  # The same in a database, in its backups, and in whatever is restored from them.
    format: int
    last_event: int  # It grows whenever a player or an admin changes anything.
    backed_up_at: float | None  # None in a live database.


async def stamp_of(path: Path) -> Stamp:
    """Raises a `Problem` if the file is not a database that this release can read."""
    async with file.open_as_it_is(path) as db:
        return await read_stamp(db)


async def read_stamp(db: aiosqlite.Connection) -> Stamp:
    ((forget_key, *rest),) = await db.execute_fetchall(
        "SELECT forget_key, user_version, last_event, backed_up_at FROM house, pragma_user_version"
    )
    # `game` goes into the journal's file name and `forget_key` is secret, so we use a hash of the key.
    return Stamp(hashlib.sha256(forget_key).hexdigest()[:16], *rest)
