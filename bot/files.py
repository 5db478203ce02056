"""Files that people handle: read however they were saved, and written whole or not at all."""

import codecs
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.errors import Problem

MAX_BYTES = 1_000_000


def read_text(path: Path) -> str:
    """Reads UTF-8, UTF-16 or Windows-1252, with any line ending. A missing file is the caller's to catch."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise Problem(f"{path} has {max(path.stat().st_size, len(data)):,} bytes, and the limit is 1 MB.")
        text = _decode(data)
    except FileNotFoundError:
        raise
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Problem(f"{path} is not a text file. Save it as UTF-8.") from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    if data.count(0) > len(data) // 8 + 1:
        # UTF-16 with no mark: the zero half of each ASCII character tells the byte order.
        return data.decode("utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252")


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[Path]:
    """Yields a scratch file, which takes the place of `path` if the block succeeds."""
    target = path.resolve()
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=f".{target.name}.") as folder:
        scratch = Path(folder, target.name)
        scratch.touch(0o600 if private else 0o666)
        yield scratch
        with scratch.open("rb+") as file:
            os.fsync(file.fileno())
        if target.exists() and not private:
            shutil.copymode(target, scratch)
        scratch.replace(target)
