import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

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
    "text",
    ["", "Zoë 3", "Иван 3", "李 3", "😀😀 3", "$$#@ 3", "Müller 13\n★ 15\n", "Şükrü 5\nBob 4\n", "Ada 1\0"],
)
def test_unicode_is_read_as_it_was_saved_with_no_warning(tmp_path, capsys, text, encoding):
    (tmp_path / "file").write_text(text, encoding)
    assert read_text(tmp_path / "file") == text
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("data", "text"),
    [
        ("Zoë 3".encode("cp1252"), "Zoë 3"),
        ("Иван 3".encode("cp1251"), "Èâàí 3"),
        (b'<?xml encoding="cp1251"?>\xe9', '<?xml encoding="cp1251"?>é'),
        (b'<meta charset="cp1251">\xe9', '<meta charset="cp1251">é'),
    ],
)
def test_windows_1252_gets_one_warning(tmp_path, capsys, data, text):
    path = tmp_path / "file"
    path.write_bytes(data)
    assert read_text(path, secret=False) == read_text(path, secret=False) == text
    assert capsys.readouterr().err == (
        f"{path} was read as Windows-1252. If a name in it looks wrong, stop and save it as UTF-8.\n"
        f"  {text!r}\n"
    )


@pytest.mark.parametrize("guess", [None, "shift_jis", "utf-16le", "latin-1", "Windows-1252"])
@pytest.mark.parametrize("start", ["", '<?xml encoding="shift_jis"?>'])
def test_other_bytes_are_refused_whatever_a_detector_or_a_declaration_says(
    tmp_path, monkeypatch, caplog, guess, start
):
    detector = SimpleNamespace(detect=lambda data: {"encoding": guess})
    monkeypatch.setattr("bs4.dammit.chardet_module", guess and detector)
    (tmp_path / "file").write_text(f"{start}佐々木 3", "shift_jis")
    with pytest.raises(Problem, match="Save it as UTF-8"):
        read_text(tmp_path / "file")
    assert not caplog.records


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
