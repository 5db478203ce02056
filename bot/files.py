"""Files that people handle: read however they were saved, and written whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import chardet
from filelock import FileLock

from bot.errors import Problem

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1251", "cp932", "gb18030", "cp949"]
_SCRATCH_PREFIX = ".blackjack-partial-"


def read_text(path: Path, *, max_bytes: int = 1_000_000) -> str:
    """The file's text, with plain line endings. Raises `FileNotFoundError`, or `Problem` for other faults."""
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
        if len(data) > max_bytes:
            size = max(path.stat().st_size, len(data))
            raise Problem(f"{path} has {size:,} bytes, and the limit is {max_bytes:,}.")
    except FileNotFoundError:
        raise
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}.") from None
    if encoding := chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=max_bytes)["encoding"]:
        with suppress(UnicodeError):
            return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
    raise Problem(f"Cannot read {path} as text. Save it as UTF-8.")


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[Path]:
    """Yields a scratch file, which takes the place of `path` if the block succeeds.

    It first removes any scratch files that killed processes left in the same folder.
    """
    target = path.resolve()
    remove_abandoned(target.parent)
    with (
        # Removing the folder fails if another writer is testing its lock just then. That writer removes it.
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


def remove_abandoned(folder: Path) -> None:
    """Removes the scratch files that killed processes have left in the folder."""
    # A writer takes its lock before it makes its scratch file, so a free lock means that the writer has gone.
    for scratch in list(folder.glob(f"{_SCRATCH_PREFIX}*/scratch")):
        with suppress(OSError):  # It is in use, or is another user's.
            with FileLock(scratch.with_name("lock"), blocking=False):
                scratch.unlink(missing_ok=True)
            shutil.rmtree(scratch.parent, ignore_errors=True)
