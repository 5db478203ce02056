"""Files that people handle: read however they were saved, and written whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import charset_normalizer
from filelock import FileLock

from bot.errors import Problem

MAX_BYTES = 1_000_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_SCRATCH_PREFIX = ".blackjack-partial-"


def read_text(path: Path) -> str:
    """Reads UTF-8, UTF-16 or Windows-1252, with any line ending. A missing file is the caller's to catch."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise Problem(f"{path} has {max(path.stat().st_size, len(data)):,} bytes, and the limit is 1 MB.")
    except FileNotFoundError:
        raise
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}.") from None
    return _decode(data, path).replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes, path: Path) -> str:
    # UTF-8 is what the game writes, and the library takes some short files of it for Windows-1252.
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8-sig")
    # With more encodings to choose from, or its default threshold, it garbles more short names.
    text = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=0.05).best()
    if text is None:
        raise Problem(f"Cannot read {path} as text. Save it as UTF-8.")
    return str(text)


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
