import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from bot.errors import Problem
from bot.files import read_text, replacing

WRITE_AND_WAIT = """
import sys
from pathlib import Path
from bot.files import replacing

with replacing(Path(sys.argv[1])) as scratch:
    scratch.write_text("slow")
    print("writing", flush=True)
    input()
"""


@pytest.fixture
def writer(tmp_path):
    """Another process, halfway through writing monday.db. It finishes when it is sent a line."""
    with subprocess.Popen(
        [sys.executable, "-c", WRITE_AND_WAIT, tmp_path / "monday.db"],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        assert process.stdout.readline() == "writing\n"
        yield process


def write(path, text):
    with replacing(path) as scratch:
        scratch.write_text(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text", ["", "Zoë 3", "Иван 3", "李 3", "😀😀 3", "$$#@ 3", "Müller 13\n★ 15\n", "Şükrü 5\nBob 4\n"]
)
def test_unicode_is_read_as_it_was_saved(tmp_path, text, encoding):
    (tmp_path / "file").write_text(text, encoding)
    assert read_text(tmp_path / "file") == text


def test_the_whole_file_decides_its_encoding(tmp_path):
    (tmp_path / "file").write_text("Ada 1\n" * 40_000 + "Zoë 3", "utf-8")
    assert read_text(tmp_path / "file").splitlines()[-1] == "Zoë 3"


@pytest.mark.parametrize(
    "data", [bytes(range(256)), b"PK\x03\x04\x14\0\0\0", "Ada 3".encode("utf-32"), b"Ada \x81 \x98 \xff 3"]
)
def test_what_is_not_text_is_refused(tmp_path, data):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(Problem, match="Save it as UTF-8"):
        read_text(tmp_path / "file")


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize("name", ["monday.db", "tuesday.db"])
def test_the_next_write_removes_a_killed_writers_copy(tmp_path, writer, how, name):
    writer.send_signal(how)
    writer.wait()
    assert len(list(tmp_path.iterdir())) == 1
    write(tmp_path / name, "next")
    assert list(tmp_path.iterdir()) == [tmp_path / name]


def test_a_write_leaves_a_living_writers_copy_alone(tmp_path, writer):
    path = tmp_path / "monday.db"
    write(path, "quick")
    assert path.read_text() == "quick"
    writer.communicate("\n")
    assert writer.returncode == 0
    assert path.read_text() == "slow"
    assert list(tmp_path.iterdir()) == [path]


def test_many_writes_at_once_all_succeed_and_leave_nothing_behind(tmp_path):
    path = tmp_path / "file"
    with ThreadPoolExecutor(4) as writers:
        list(writers.map(write, [path] * 200, ["whole"] * 200))
    assert path.read_text() == "whole"
    assert list(tmp_path.iterdir()) == [path]


def test_a_write_succeeds_though_another_tries_its_lock_as_it_ends(tmp_path, monkeypatch):
    rmdir = os.rmdir

    def rmdir_just_after_a_try(folder, **options):
        Path(folder, "lock").touch()
        rmdir(folder, **options)

    monkeypatch.setattr(os, "rmdir", rmdir_just_after_a_try)
    write(tmp_path / "file", "whole")
    assert (tmp_path / "file").read_text() == "whole"
