"""Starts the bot in Docker or on a game panel. Any arguments are passed on to `blackjack run`."""

import importlib.metadata
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent.parent
PACKAGES = PROJECT / ".packages"
LAST_START = Path(".started")
PAUSE_SECONDS = 15


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (A panel runs this file on whichever Python it has.)
        sys.exit(f"The bot needs Python 3.11 or later, not {sys.version.split()[0]}. Choose a newer one.")
    # A container's first process ignores SIGTERM unless it has a handler.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    pause_after_recent_start()
    if (PROJECT / "pyproject.toml").exists():
        install_dependencies()
        sys.path[:0] = [str(PROJECT), str(PACKAGES)]
    elif not is_installed("discord-blackjack"):
        sys.exit("Upload the whole project, and run this file where it is, as tools/deploy/start.py.")

    from bot.cli import main as blackjack

    blackjack(["run", *sys.argv[1:]], prog_name="blackjack")


def pause_after_recent_start() -> None:
    """Docker and panels restart a failed program at once, which would flood Discord with logins."""
    # Some platforms have no folder that can be written. If the bot needs one, it says so itself.
    with suppress(OSError):
        elapsed = time.time() - LAST_START.stat().st_mtime
        if 0 <= elapsed < PAUSE_SECONDS:
            print(f"The last start was under {PAUSE_SECONDS} s ago. Waiting before the next.", flush=True)
            time.sleep(PAUSE_SECONDS - elapsed)
    with suppress(OSError):
        LAST_START.touch()


def install_dependencies() -> None:
    """Installs what the bot needs into PACKAGES, unless this Python already has it all."""
    import tomllib  # Not at the top, so that an older Python gets as far as the message about its version.

    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    names = [re.split(r"[^\w.-]", requirement)[0] for requirement in project["dependencies"]]
    if all(map(is_installed, names)) and not PACKAGES.exists():
        return
    # On a panel nobody can run pip, so PostgreSQL's driver comes too.
    requirements = project["dependencies"] + project["optional-dependencies"]["postgres"]
    # An upgrade of the bot or of Python changes this text, and the packages are then installed afresh.
    wanted = "\n".join([sys.implementation.cache_tag, *requirements])
    receipt = PACKAGES / "installed.txt"
    if receipt.exists() and receipt.read_text("utf-8") == wanted:
        return
    print(f"Installing the bot's packages in {PACKAGES}. This takes a minute.", flush=True)
    shutil.rmtree(PACKAGES, ignore_errors=True)
    try:
        PACKAGES.mkdir()
        # A panel's /tmp is often too small for pip.
        with tempfile.TemporaryDirectory(dir=PACKAGES) as scratch:
            pip = [sys.executable, "-m", "pip", "install", "--no-cache-dir", "--target", str(PACKAGES)]
            subprocess.run([*pip, *requirements], env=os.environ | {"TMPDIR": scratch}, check=True)
        receipt.write_text(wanted, "utf-8")
    except (OSError, subprocess.CalledProcessError) as error:
        shutil.rmtree(PACKAGES, ignore_errors=True)
        cause = error.strerror if isinstance(error, OSError) else "pip says why above"
        sys.exit(f"Cannot install the packages: {cause}. Have the panel install requirements.txt instead.")


def is_installed(name: str) -> bool:
    return any(importlib.metadata.distributions(name=name))


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        main()
