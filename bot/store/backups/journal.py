"""The journal of what a restore must not undo: who has been forgotten, and who has taken a break.

It is a file beside the backups, so that it outlasts the database. Each line is one `Entry`, as JSON.
"""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

import msgspec

from bot.files import replacing

# Entries are added and dropped in different threads, and a drop must not overwrite a new entry.
_WRITING = threading.Lock()


class Kind(StrEnum):
    """What an entry records."""

    FORGOTTEN_USER = "forgotten user"
    FORGOTTEN_SERVER = "forgotten server"
    BREAK = "break"


class Entry(msgspec.Struct, frozen=True):
    """One request, by a user or by the host."""

    kind: Kind
    id_hash: bytes  # The keyed hash of the user's or the server's id.
    at: float  # When they were forgotten, or when their break ends.
    event: int  # A backup whose last event is lower was taken before this, whatever any clock says.


def name_for(database: Path, game: str) -> str:
    """The name of a journal's file."""
    return f"{database.stem}-{game}.journal"


def find(folder: Path, game: str) -> list[Path]:
    """This game's journals in the folder, whatever its database was called."""
    with suppress(FileNotFoundError, NotADirectoryError):
        return [path for path in folder.iterdir() if path.name.endswith(f"-{game}.journal")]
    return []


def add(path: Path, entry: Entry) -> None:
    """Returns once the entry is on disk."""
    with _WRITING:
        path.touch(0o600)
        with path.open("ab") as journal:
            journal.write(_line(entry))
            journal.flush()
            os.fsync(journal.fileno())


def read(path: Path) -> list[Entry]:
    """Every entry, oldest first. A journal that does not exist is empty."""
    entries = []
    with suppress(FileNotFoundError, NotADirectoryError):
        for line in path.read_bytes().splitlines():
            # A crash or a full disk can cut a line short. The request behind that line was not carried out.
            with suppress(msgspec.DecodeError):
                entries.append(msgspec.json.decode(line, type=Entry))
    return entries


def keep_only(path: Path, is_needed: Callable[[Entry], bool]) -> None:
    """Drops the other entries, and deletes the file with the last of them."""
    with _WRITING:
        entries = read(path)
        needed = list(filter(is_needed, entries))
        if needed == entries:
            return
        if not needed:
            path.unlink()
        else:
            with replacing(path, private=True) as scratch:
                scratch.write_bytes(b"".join(map(_line, needed)))


def _line(entry: Entry) -> bytes:
    # The line break comes first, so that an entry never joins a line that was cut short.
    return b"\n" + msgspec.json.encode(entry)
