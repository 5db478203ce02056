import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.backups import automatic, folder_of, restoring
from bot.backups.starting import open_game
from bot.config import Config, Setup
from bot.games.clock import DAY
from tests.club import Club

FORMATS = Path(__file__).parents[1] / "formats"
MONDAY = 1_700_438_400.0  # In the past, so that the host's clock never finds a backup in the future.


class Host:
    """An installation in a folder of its own. Its club's clock runs on from one start to the next."""

    def __init__(self, home, stack, **config):
        home.mkdir(exist_ok=True)
        self.setup = Setup(Config(**config), home / "config.toml")
        self.database, self.folder = self.setup.database, folder_of(self.setup)
        self.club = Club(None, stack)
        self.club.now = MONDAY

    @asynccontextmanager
    async def running(self):
        async with open_game(self.setup) as store:
            self.club.use(store)
            yield self.club

    async def starts(self):
        async with self.running():
            pass

    async def look_after(self, after=0):
        """Does the hourly job, once this many seconds have passed."""
        self.club.now += after
        await automatic.look_after(self.folder, self.club.now)

    async def backed_up_game(self, user, endings="win"):
        async with self.running() as club:
            await club.play(user, endings)
            await self.look_after(DAY if self.folder.files() else 0)

    def days_kept(self):
        """For each file that is named as a backup, on which day it was taken."""
        return [(taken_at - MONDAY) / DAY for taken_at in self.folder.files().values()]

    def lose_database(self):
        for file in self.database.parent.glob(f"{self.database.name}*"):
            file.unlink()

    def install_format(self, number):
        with closing(sqlite3.connect(self.database)) as db:
            db.executescript((FORMATS / f"format_{number}.sql").read_text(encoding="utf-8"))
            db.execute("PRAGMA journal_mode = WAL")

    async def restore(self, path=None, move=False):
        backup, database = await restoring.choose(self.setup, path, move)
        return await restoring.restore(backup, database, journals=self.setup.backup_folder, move=move)


@pytest.fixture
def new_host(tmp_path, stack):
    return lambda home="home", **config: Host(tmp_path / home, stack, **config)


@pytest.fixture
def host(new_host):
    return new_host()


@pytest.fixture
def free_space(monkeypatch):
    """Sets how many bytes the disk says that it has free."""

    def free_space(free):
        monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=free))

    return free_space
