import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from tools.loopback.postgres import wait_for
from tools.populate import SERVER, populate

BLACKJACK = (sys.executable, "-m", "bot")
KILLED_BACKUP = """
import asyncio, os, signal
from pathlib import Path
from bot.store import back_up

asyncio.run(back_up(Path("game.db"), Path("out.db"), lambda *_: os.kill(os.getpid(), signal.SIGKILL)))
"""


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[3]))
    monkeypatch.setenv("BLACKJACK_DATABASE", "game.db")
    monkeypatch.chdir(tmp_path)
    wait_for(populate(tmp_path / "game.db", 20))
    return "game.db"


def blackjack(database, *arguments):
    result = CliRunner().invoke(main, arguments, env={"BLACKJACK_DATABASE": database}, catch_exceptions=False)
    assert "sleeve" not in result.output
    return result.output


def test_an_owner_moves_to_postgresql_and_back(game, empty_url):
    board = blackjack(game, "highscores", "--server", str(SERVER))
    assert "1. Player" in board
    assert blackjack(game, "backup", "out.db") == "Copied game.db to out.db, and checked the copy.\n"
    assert "Restored out.db into postgresql://127.0.0.1" in blackjack(empty_url, "restore", "out.db")
    assert "already holds a game" in blackjack(empty_url, "restore", "out.db")
    assert "Copied postgresql://127.0.0.1" in blackjack(empty_url, "backup", "back.db")
    assert "Restored back.db into home.db" in blackjack("home.db", "restore", "back.db")
    for database in (empty_url, "home.db"):
        assert blackjack(database, "highscores", "--server", str(SERVER)) == board


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_is_shown_progress(game):
    screen, terminal = os.openpty()
    subprocess.run([*BLACKJACK, "backup", "out.db"], stderr=terminal, check=True)
    os.close(terminal)
    with os.fdopen(screen, "rb", buffering=0) as shown:
        assert b"Copying: 100%" in shown.read(1_000)


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_the_next_backup_removes_what_a_killed_one_left(game, tmp_path):
    assert subprocess.run([sys.executable, "-c", KILLED_BACKUP]).returncode == -signal.SIGKILL
    assert list(tmp_path.glob(".*"))
    blackjack(game, "backup", "out.db")
    assert list(tmp_path.glob(".*")) == []
