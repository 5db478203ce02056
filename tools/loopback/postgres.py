"""A PostgreSQL server of our own on loopback, from the programs on this machine. Not for Windows."""

import asyncio
import itertools
import os
import re
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import asyncpg

T = TypeVar("T")

USER, PASSWORD = "dealer", "ace-up-the-sleeve"


def programs() -> Path | None:
    """The folder of the server's programs, which Debian keeps off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or next(reversed(debian), None)
    return Path(initdb).resolve().parent if initdb and os.name == "posix" else None


def wait_for(work: Coroutine[Any, Any, T]) -> T:
    """Runs a coroutine from plain code, even while an event loop is running."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()


def query(url: str, sql: str, *values: object) -> list[tuple[Any, ...]]:
    """Runs one statement on a connection of its own. Values are marked with `?`, as in SQLite."""
    numbers = itertools.count(1)

    async def fetch() -> list[tuple[Any, ...]]:
        db = await asyncpg.connect(url)
        try:
            return list(
                map(tuple, await db.fetch(re.sub(r"\?", lambda _: f"${next(numbers)}", sql), *values))
            )
        finally:
            await db.close()

    return wait_for(fetch())


class Postgres:
    def __init__(self, folder: Path, fsync: bool) -> None:
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port: int = free.getsockname()[1]
        self._folder = folder
        self._settings = {
            "listen_addresses": "127.0.0.1",
            "port": self.port,
            "unix_socket_directories": "",
            "fsync": fsync,
        }
        self._names = (f"game{number}" for number in itertools.count(1))

    @classmethod
    @contextmanager
    def running(cls, fsync: bool = True) -> Iterator["Postgres"]:
        with tempfile.TemporaryDirectory(prefix="blackjack-postgres-") as folder:
            server = cls(Path(folder), fsync)
            server._create()
            try:
                server.start()
                yield server
            finally:
                server._run("pg_ctl", "stop", "--mode=immediate", check=False)

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://{USER}:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self, like: str = "template0") -> str:
        """The URL of an empty database, or of a copy of the one with this name or URL."""
        name = next(self._names)
        query(self.url(), f"CREATE DATABASE {name} TEMPLATE {like.rpartition('/')[2]}")
        return self.url(name)

    def drop(self, url: str) -> None:
        query(self.url(), f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def start(self) -> None:
        self._run("pg_ctl", "start", "--log=server.log")

    def crash(self) -> None:
        """Stops with no checkpoint, so the next start must recover from the log."""
        self._run("pg_ctl", "stop", "--mode=immediate")

    def _create(self) -> None:
        (self._folder / "password").write_text(PASSWORD)
        if os.geteuid() == 0:
            for path in (self._folder, self._folder / "password"):
                shutil.chown(path, "nobody")
        options = ["--auth=scram-sha-256", "--pwfile=password", "--encoding=UTF8", "--no-locale", "--no-sync"]
        self._run("initdb", f"--username={USER}", *options)
        with (self._folder / "data" / "postgresql.conf").open("a") as file:
            file.writelines(f"{name} = '{value}'\n" for name, value in self._settings.items())

    def _run(self, program: str, *arguments: str, check: bool = True) -> None:
        folder = programs()
        assert folder, "PostgreSQL's programs are not installed."
        done = subprocess.run(
            [folder / program, "--pgdata=data", *arguments],
            cwd=self._folder,
            user="nobody" if os.geteuid() == 0 else None,  # PostgreSQL refuses to run as root.
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0 or not check, done.stdout + done.stderr
