import configparser
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
import venv
import zipfile
from importlib.util import find_spec
from pathlib import Path

import pytest

from tools.deploy import start
from tools.loopback.events import Member
from tools.loopback.process import Bot
from tools.loopback.server import Discord

ROOT = Path(__file__).parents[2]
START = ROOT / "tools/deploy/start.py"
PRINTING_BOT = """
import driver, needed

def main(arguments, prog_name):
    print(prog_name, *arguments, "with", needed.VERSION)
"""


@pytest.fixture(scope="module")
def bare_python(tmp_path_factory):
    """A Python that has pip and nothing else."""
    folder = tmp_path_factory.mktemp("python")
    venv.create(folder, symlinks=os.name == "posix")
    # Installing pip takes seconds, so this one is lent to it.
    packages = sysconfig.get_path("purelib", "venv", {"base": folder})
    shutil.copytree(Path(find_spec("pip").origin).parent, Path(packages, "pip"))
    return shutil.which("python", path=f"{folder / 'bin'}{os.pathsep}{folder / 'Scripts'}")


@pytest.fixture
def panel(tmp_path, bare_python):
    """Starts a small project, with one package and one driver, as a panel would. pip sees only `tmp_path`."""
    (tmp_path / "tools/deploy").mkdir(parents=True)
    (tmp_path / "tools/deploy/start.py").write_text(START.read_text("utf-8"), newline="\r\n")
    (tmp_path / "bot").mkdir()
    (tmp_path / "bot/cli.py").write_text(PRINTING_BOT)
    make_wheel(tmp_path, 1, "driver")

    def run(requirement, *arguments):
        (tmp_path / "pyproject.toml").write_text(
            f"[project]\ndependencies = ['{requirement}']\noptional-dependencies.postgres = ['driver']"
        )
        (tmp_path / ".started").unlink(missing_ok=True)
        return subprocess.run(
            [bare_python, "tools/deploy/start.py", *arguments],
            cwd=tmp_path,
            env=os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path), "PYTHONPATH": ""},
            capture_output=True,
            text=True,
        )

    return run


@pytest.fixture
def git(tmp_path):
    """Runs git in a new repository that has the project's .gitignore and .gitattributes."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    shutil.copy(ROOT / ".gitignore", tmp_path)
    shutil.copy(ROOT / ".gitattributes", tmp_path)
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}

    def git(*arguments):
        return subprocess.check_output(["git", *arguments], cwd=tmp_path, env=environment, text=True)

    git("init", "--quiet")
    return git


def make_wheel(folder, version, name="needed"):
    with zipfile.ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        info = f"{name}-{version}.dist-info"
        wheel.writestr(f"{name}.py", f"VERSION = {version}")
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{info}/RECORD", "")


@pytest.mark.process
async def test_the_file_starts_the_bot_with_the_token_in_an_env_file(tmp_path):
    async with Discord().serving() as discord:
        bot = Bot(discord, tmp_path, (sys.executable, str(START)))
        token = bot.environment.pop("DISCORD_TOKEN")
        (tmp_path / ".env").write_text(f"DISCORD_TOKEN={token}\r\n", "utf-16")
        async with bot.running():
            hand = await discord.slash(Member("Ada", 1 << 22), "blackjack")
            assert "Dealer" in hand.screen.text
            assert await bot.stop(signal.SIGTERM) == 0


def test_packages_are_installed_once_and_again_after_an_upgrade(tmp_path, panel):
    make_wheel(tmp_path, 1)
    assert panel("needed>=1").stdout.endswith("blackjack run with 1\n")
    make_wheel(tmp_path, 2)
    assert panel("needed>=1", "--config", "a.toml").stdout == "blackjack run --config a.toml with 1\n"
    assert panel("needed>=2").stdout.endswith("blackjack run with 2\n")


def test_a_failed_install_says_what_to_do_and_leaves_nothing(tmp_path, panel):
    result = panel("needed>=1")
    assert result.returncode == 1
    assert result.stderr.endswith("Have the panel install requirements.txt instead.\n")
    assert not (tmp_path / ".packages").exists()


def test_the_file_alone_says_what_is_missing(tmp_path, bare_python):
    shutil.copy(START, tmp_path)
    result = subprocess.run([bare_python, "-I", "start.py"], cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr.startswith("Upload the whole project")


@pytest.mark.parametrize(("seconds_ago", "waits"), [(None, []), (5, [10]), (15, []), (-3600, [])])
def test_only_a_rapid_restart_waits(tmp_path, monkeypatch, seconds_ago, waits):
    now, slept = 1_000_000, []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(time, "time", lambda: now)
    monkeypatch.setattr(time, "sleep", slept.append)
    if seconds_ago is not None:
        start.LAST_START.touch()
        os.utime(start.LAST_START, (now, now - seconds_ago))
    start.pause_after_recent_start()
    assert slept == waits
    assert start.LAST_START.stat().st_mtime > now + 3600


@pytest.mark.process
def test_a_folder_that_cannot_be_used_gets_one_line(tmp_path):
    # Permissions do not stop root, but these stop everyone.
    (tmp_path / ".started").symlink_to(".started")
    (tmp_path / "blackjack.db").mkdir()
    environment = Bot(Discord(), tmp_path).environment
    result = subprocess.run(
        [sys.executable, START], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1
    assert line.startswith("Error: Cannot use the database")


def test_a_stop_during_the_pause_is_clean(tmp_path):
    (tmp_path / ".started").touch()
    command = [sys.executable, START, "--help"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        assert "Waiting" in process.stdout.readline()
        process.terminate()
        assert process.stdout.read() == ""
    assert process.returncode == 0


def test_systemd_waits_as_long_after_every_crash_and_never_gives_up():
    unit = configparser.ConfigParser()
    unit.read(START.with_name("blackjack.service"))
    restarts = {key: value for key, value in unit["Service"].items() if key.startswith("restart")}
    assert restarts == {"restart": "on-failure", "restartsec": str(start.PAUSE_SECONDS)}
    assert unit["Unit"]["StartLimitIntervalSec"] == "0"


def test_under_systemd_the_postgresql_driver_may_look_in_its_home():
    unit = configparser.ConfigParser()
    unit.read(START.with_name("blackjack.service"))
    assert unit["Service"]["Environment"] == f"HOME={unit['Service']['WorkingDirectory']}"
    assert unit["Service"]["ProtectHome"] == "tmpfs"


def test_the_image_and_requirements_txt_bring_the_driver_and_railway_finds_no_volume():
    image = START.with_name("Dockerfile").read_text()
    assert "[postgres]" in image
    assert "VOLUME" not in image
    assert ".[postgres]" in (ROOT / "requirements.txt").read_text().splitlines()


def test_the_image_copies_only_files_that_exist_and_that_docker_is_given():
    lines = START.with_name("Dockerfile").read_text().splitlines()
    copied = {source for line in lines if line.startswith("COPY") for source in line.split()[1:-1]}
    given = {line[1:] for line in (ROOT / ".dockerignore").read_text().splitlines() if line.startswith("!")}
    assert copied == given
    assert [source for source in copied if not (ROOT / source).exists()] == []


def test_git_ignores_every_file_that_holds_a_secret(git):
    secrets = [".env", ".env.local", ".env.txt", "blackjack.env", "config.toml", "live/token.txt", "a.db-wal"]
    secrets += ["backups/notes.txt", "kept/a-2027-01-01T00-00-00Z.db", "kept/a-0f.journal", "a.db-corrupt-1"]
    assert git("check-ignore", *secrets, "config.example.toml", "bot/backups/lost.py").split() == secrets


def test_a_clone_on_windows_keeps_lf(tmp_path, git):
    unit = Path(shutil.copy(START.with_name("blackjack.service"), tmp_path))
    git("add", unit.name)
    unit.unlink()
    git("-c", "core.autocrlf=true", "checkout", "--", unit.name)
    assert b"\r" not in unit.read_bytes()
