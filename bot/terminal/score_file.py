"""highscores.txt on disk. It is written in UTF-8, and a file that cannot be read is never written."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import Problem
from bot.files import read_text, replacing
from bot.terminal.board import HighScore, insert_high_score, top_five
from bot.terminal.score_text import format_scores, parse_scores

DEFAULT_PATH = "highscores.txt"
LOCK_SECONDS = 10


def read_high_scores(path: str | Path = DEFAULT_PATH) -> list[HighScore]:
    """The file's top five, or none if there is no file. Raises `Problem` if it cannot be read."""
    return top_five(_read(Path(path))[1])


def write_high_scores(scores: Iterable[tuple[str, int]], path: str | Path = DEFAULT_PATH) -> None:
    """Replaces the file's rows with the top five of `scores`, or raises `Problem` and changes nothing."""
    path = Path(path)
    with _locked(path):
        text = format_scores(_read(path)[0], top_five(scores))
        with replacing(path) as scratch:
            scratch.write_text(text, encoding="utf-8")


def save_score(name: str, score: int, path: Path) -> int:
    """Adds a score to whatever the file holds now. Returns its index, or -1 if it changed nothing."""
    with _locked(path):
        scores = read_high_scores(path)
        index = insert_high_score(scores, name, score)
        if index != -1:
            write_high_scores(scores, path)
    return index


def _read(path: Path) -> tuple[str, list[HighScore]]:
    try:
        return parse_scores(read_text(path))
    except FileNotFoundError:
        return "", []
    except ValueError as error:
        raise Problem(f"{path}, {error}") from None


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Locks the file against other games. The thread that holds the lock may take it again."""
    try:
        # A write renames a new file over the old, which would also replace a read-only file or a device.
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise Problem(f"Cannot write {path}: it is read-only, or not an ordinary file.")
        # The lock has a file of its own, because each write replaces the file of scores.
        with FileLock(f"{path.resolve()}.lock", is_singleton=True).acquire(timeout=LOCK_SECONDS):
            yield
    except Timeout:
        raise Problem(f"Cannot write {path}: another game has kept it locked.") from None
    except OSError as error:
        raise Problem(f"Cannot write {path}: {error.strerror}.") from None
