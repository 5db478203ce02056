"""The folder of an SQLite database's automatic backups. Other databases may keep theirs in it too."""

import math
import os
import shutil
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from bot.errors import Problem
from bot.store.backups import journal
from bot.store.backups.stamps import Stamp, stamp_of
from bot.store.sqlite import file

# Room for the backup, and then for a rewrite of the database, which needs twice its size.
ROOM_IN_DATABASES = 3
_TIME_FORMAT = "%Y-%m-%dT%H-%M-%SZ"  # Windows allows no colon in a name.
_CLOCKS_DIFFER_SECONDS = 300  # Two clocks that are both right enough may be this far apart.


class Backup(NamedTuple):
    """An automatic backup."""

    path: Path
    taken_at: float
    stamp: Stamp

    def is_in_the_future(self, now: float) -> bool:
        """Whether a wrong clock has dated it."""
        return self.taken_at > now + _CLOCKS_DIFFER_SECONDS

    async def check(self) -> None:
        """Raises `file.Corrupt` if the disk has damaged it since it was taken."""
        async with file.open_as_it_is(self.path) as db:
            await file.check_integrity(db, self.path, "quick_check")


class BackupFolder:
    """Where a database's backups are, and for how many `days` they are kept. With 0, none is taken."""

    def __init__(self, path: Path, database: Path, days: int) -> None:
        self.path, self.database, self.days = path, database, days
        self.newest_at: float | None = None  # For /metrics: the newest backup's time, as last seen.

    def files(self) -> dict[Path, float]:
        """Each file that is named as this database's backups are, with the time in its name, oldest first."""
        try:
            paths = sorted(self.path.iterdir())
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            raise Problem(f"Cannot read the backups in {self.path}: {error.strerror}.") from None
        found = {}
        for path in paths:
            with suppress(ValueError):
                written = path.stem.removeprefix(f"{self.database.stem}-")
                taken_at = datetime.strptime(written, _TIME_FORMAT).replace(tzinfo=UTC).timestamp()
                if path == self._path_for(taken_at):
                    found[path] = taken_at
        return found

    async def backups(self, game: str | None = None) -> list[Backup]:
        """Those of the `files` that can be read, oldest first. With `game`, only that game's.

        A database in another folder may have the same name, and so may its backups.
        """
        found = []
        for path, taken_at in self.files().items():
            with suppress(Problem):
                found.append(Backup(path, taken_at, await stamp_of(path)))
        return [backup for backup in found if game in (None, backup.stamp.game)]

    async def unreadable(self) -> list[Path]:
        """Those of the `files` that `backups` leaves out, such as one that was cut short."""
        return sorted(self.files().keys() - {backup.path for backup in await self.backups()})

    async def highest_event(self, game: str) -> int:
        """The highest event in this game's backups and its journal."""
        in_journal = [entry.event for entry in journal.read(self.journal_of(game))]
        return max([0, *in_journal, *(backup.stamp.last_event for backup in await self.backups(game))])

    def new_path(self, now: float) -> Path:
        """A name for a backup that no file has yet."""
        while (path := self._path_for(now)).exists():
            now += 1
        return path

    def journal_of(self, game: str) -> Path:
        return self.path / journal.name_for(self.database, game)

    def add_to_journal(self, game: str, entry: journal.Entry) -> None:
        """Raises a `Problem` if the entry cannot be written and a backup here would need it."""
        if not self.days and not self.files():
            return
        try:
            self.make()
            journal.add(self.journal_of(game), entry)
        except OSError as error:
            if self.files():
                raise Problem(f"cannot write {self.journal_of(game)} ({error.strerror})") from None

    def make(self) -> None:
        """Makes the folder, for this user alone, unless it exists."""
        self.path.mkdir(0o700, parents=True, exist_ok=True)

    def check_writable(self) -> None:
        """Raises a `Problem` if this user can neither make the folder nor write in it."""
        existing = self._nearest_existing()
        if not (existing.is_dir() and os.access(existing, os.W_OK | os.X_OK)):
            raise Problem(f"This user cannot write in {existing}. Allow that, or change `backup_folder`.")

    def check_room(self) -> None:
        """Raises a `Problem` if a backup would leave too little space for play."""
        needed = ROOM_IN_DATABASES * self.database.stat().st_size
        free = shutil.disk_usage(self._nearest_existing()).free
        if free < needed:
            raise Problem(
                f"A backup needs {math.ceil(needed / 1e6):,} MB free in {self.path}, which has "
                f"{free // 10**6:,} MB. Free some space, or set `backup_folder` to another disk."
            )

    def _nearest_existing(self) -> Path:
        """The folder, or else the one in which it would be made."""
        path = self.path.absolute()
        return next(filter(os.path.exists, (path, *path.parents)), path)

    def _path_for(self, taken_at: float) -> Path:
        return self.path / f"{self.database.stem}-{datetime.fromtimestamp(taken_at, UTC):{_TIME_FORMAT}}.db"


def newest_of(backups: list[Backup], now: float) -> Backup | None:
    """The backup with the highest event. One dated in the future is chosen only if there is no other."""
    return max(
        backups,
        key=lambda backup: (not backup.is_in_the_future(now), backup.stamp.last_event, backup.taken_at),
        default=None,
    )
