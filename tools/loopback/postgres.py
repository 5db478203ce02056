"""A PostgreSQL server and a pooler of our own on loopback, from this machine's programs. Not for Windows."""

import asyncio
import itertools
import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import psycopg

T = TypeVar("T")

USER, PASSWORD = "dealer", "ace-up-the-sleeve"
# Each transaction gets the next connection in turn, wiped, so nothing can rely on an earlier one's state.
_POOLER = """
[databases]
* = host=127.0.0.1 port={server_port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
pool_mode = transaction
server_round_robin = 1
server_reset_query_always = 1
server_login_retry = 1
"""


def programs() -> Path | None:
    """The folder of the server's programs, which Debian keeps off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or next(reversed(debian), None)
    return Path(initdb).resolve().parent if initdb and os.name == "posix" else None


def pgbouncer() -> str | None:
    """The pooler's program, which Debian keeps off an ordinary user's PATH."""
    return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


def wait_for(work: Coroutine[Any, Any, T]) -> T:
    """Runs a coroutine from plain code, even while an event loop is running."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()


def query(url: str, sql: str, *values: object) -> list[tuple[Any, ...]]:
    """Runs one statement on a connection of its own. Values are marked with `?`, as in SQLite."""
    numbers = itertools.count(1)
    with psycopg.RawCursor(psycopg.connect(url, autocommit=True)) as cursor, cursor.connection:
        cursor.execute(re.sub(r"\?", lambda _: f"${next(numbers)}", sql).encode(), values or None)
        return cursor.fetchall() if cursor.description else []


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as free:
        return int(free.getsockname()[1])


def _user() -> str | None:
    return "nobody" if os.geteuid() == 0 else None  # Neither program will run as root.


class Postgres:
    def __init__(self, folder: Path, fsync: bool) -> None:
        self.port = _free_port()
        self.folder = folder  # It also holds the server's socket.
        self._settings = {
            "listen_addresses": "127.0.0.1",
            "port": self.port,
            "unix_socket_directories": folder,
            "fsync": fsync,
        }
        self._names = (f"game{number}" for number in itertools.count(1))

    @classmethod
    @contextmanager
    def running(cls, fsync: bool = True, certificate: Path | None = None) -> Iterator["Postgres"]:
        """With a `certificate`, it offers TLS. The key is beside that file, with .key added to its name."""
        with tempfile.TemporaryDirectory(prefix="blackjack-postgres-") as folder:
            server = cls(Path(folder), fsync)
            server._create(certificate)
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

    @contextmanager
    def pooled(self, url: str) -> Iterator[str]:
        """The URL of the same database through a PgBouncer in transaction mode."""
        port, program = _free_port(), pgbouncer()
        assert program, "PgBouncer is not installed."
        (self.folder / "users").write_text(f'"{USER}" "{PASSWORD}"')
        (self.folder / "pooler.ini").write_text(_POOLER.format(server_port=self.port, port=port))
        with subprocess.Popen([program, "--quiet", "pooler.ini"], cwd=self.folder, user=_user()) as pooler:
            try:
                while True:
                    assert pooler.poll() is None, "PgBouncer did not start."
                    with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
                        break
                    time.sleep(0.01)
                yield url.replace(f":{self.port}/", f":{port}/")
            finally:
                pooler.kill()

    def start(self) -> None:
        self._run("pg_ctl", "start", "--log=server.log")

    def crash(self) -> None:
        """Stops with no checkpoint, so the next start must recover from the log."""
        self._run("pg_ctl", "stop", "--mode=immediate")

    def _create(self, certificate: Path | None) -> None:
        (self.folder / "password").write_text(PASSWORD)
        if certificate:
            for setting, path in (("ssl_cert_file", certificate), ("ssl_key_file", f"{certificate}.key")):
                self._settings |= {"ssl": True, setting: shutil.copy(path, self.folder)}
        if os.geteuid() == 0:
            for path in (self.folder, *self.folder.iterdir()):
                shutil.chown(path, "nobody")
        options = ["--auth=scram-sha-256", "--pwfile=password", "--encoding=UTF8", "--no-locale", "--no-sync"]
        self._run("initdb", f"--username={USER}", *options)
        with (self.folder / "data" / "postgresql.conf").open("a") as file:
            file.writelines(f"{name} = '{value}'\n" for name, value in self._settings.items())

    def _run(self, program: str, *arguments: str, check: bool = True) -> None:
        folder = programs()
        assert folder, "PostgreSQL's programs are not installed."
        done = subprocess.run(
            [folder / program, "--pgdata=data", *arguments],
            cwd=self.folder,
            user=_user(),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0 or not check, done.stdout + done.stderr
