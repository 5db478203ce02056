"""Files that people handle: read however they were saved, and written whole or not at all."""

import codecs
import logging
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import click
from bs4 import UnicodeDammit
from filelock import FileLock

from bot.errors import Problem

MAX_BYTES = 1_000_000
_ENCODINGS = ["utf-8", "windows-1252"]
_EMPTY = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_SCRATCH_PREFIX = ".blackjack-partial-"

# It warns that it has replaced characters, but we refuse such a file.
logging.getLogger("bs4.dammit").disabled = True


def read_text(path: Path, *, secret: bool = True) -> str:
    """Reads UTF-8, UTF-16 or Windows-1252, with any line ending. A missing file is the caller's to catch.

    Other old encodings pass for Windows-1252, so that one gets a warning on standard error. Unless the file
    is `secret`, the warning quotes the lines that may be misread.
    """
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise Problem(f"{path} has {max(path.stat().st_size, len(data)):,} bytes, and the limit is 1 MB.")
    except FileNotFoundError:
        raise
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}.") from None
    if data in _EMPTY:  # UnicodeDammit takes an empty text for a failure.
        return ""
    decoded = UnicodeDammit(data, user_encodings=_ENCODINGS)
    # Any other encoding is a guess, which depends on the packages that happen to be installed.
    guessed = decoded.original_encoding not in (*_ENCODINGS, decoded.detector.sniffed_encoding)
    if decoded.unicode_markup is None or decoded.contains_replacement_characters or guessed:
        raise Problem(f"Cannot read {path} as text. Save it as UTF-8.")
    text = decoded.unicode_markup.replace("\r\n", "\n").replace("\r", "\n")
    if decoded.original_encoding == "windows-1252":
        _warn_of_windows_1252(path.absolute(), "" if secret else text)
    return text


@cache  # A game reads its file many times, and the user needs telling once.
def _warn_of_windows_1252(path: Path, text: str) -> None:
    doubtful = [f"  {line[:80]!r}" for line in text.split("\n") if not line.isascii()]
    warning = f"{path} was read as Windows-1252. If a name in it looks wrong, stop and save it as UTF-8."
    click.echo("\n".join([warning, *doubtful[:5]]), err=True)


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[Path]:
    """Yields a scratch file, which takes the place of `path` if the block succeeds.

    It first removes any scratch files that killed processes left in the same folder.
    """
    target = path.resolve()
    _remove_abandoned(target.parent)
    with (
        # Another writer may recreate the lock file while we remove the folder. It then removes the folder.
        tempfile.TemporaryDirectory(
            dir=target.parent, prefix=_SCRATCH_PREFIX, ignore_cleanup_errors=True
        ) as folder,
        FileLock(Path(folder, "lock")),
    ):
        scratch = Path(folder, "scratch")
        scratch.touch(0o600 if private else 0o666)
        yield scratch
        with scratch.open("rb+") as file:
            os.fsync(file.fileno())
        if target.exists() and not private:
            shutil.copymode(target, scratch)
        scratch.replace(target)


def _remove_abandoned(folder: Path) -> None:
    # A writer takes its lock before it makes its scratch file, so a free lock means that the writer has gone.
    for scratch in list(folder.glob(f"{_SCRATCH_PREFIX}*/scratch")):
        with suppress(OSError):  # It is in use, or is another user's.
            with FileLock(scratch.with_name("lock"), blocking=False):
                scratch.unlink(missing_ok=True)
            shutil.rmtree(scratch.parent, ignore_errors=True)
