"""Chooses a backup and restores it, without undoing a /forgetme or letting a hand be played twice."""

import time
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from bot.backups import folder_of
from bot.backups.lost import passed_over_for_url
from bot.config import Setup
from bot.errors import Problem
from bot.games import restores
from bot.games.offline import offline_games
from bot.settings import Settings
from bot.store import Address, BackupFolder
from bot.store.backups import journal
from bot.store.backups.folder import newest_of
from bot.store.backups.loading import Loader, examine
from bot.store.backups.progress import Progress, unwatched
from bot.store.backups.stamps import Stamp

_DEFAULTS = Settings()


class Restored(NamedTuple):
    """What a restore has done."""

    ended: restores.Ended | None  # None with `--move`, which ends nothing.
    repeated: restores.Repeated
    corrupt_file: Path | None
    backed_up_at: float | None  # None for a plain copy of a database.
    lacks_journal: bool  # Whether the backup has come from elsewhere, without its journal.

    def report(self) -> Iterator[str]:
        """One sentence for each thing."""
        if self.corrupt_file:
            yield f"The corrupt database is now {self.corrupt_file}. Delete it once the game is back."
        if self.ended and self.backed_up_at:
            taken = datetime.fromtimestamp(self.backed_up_at, UTC)
            yield f"The game is as it was at {taken:%Y-%m-%d %H:%M} UTC."
        if self.ended and self.lacks_journal:
            yield "No journal was found, so if anyone has been forgotten since, run `blackjack forget` again."
        counts = {}
        if self.ended:
            counts = {
                "Open rounds cancelled, with their stakes returned": self.ended.rounds,
                "Tables closed": self.ended.tables,
                "Tournaments called off": self.ended.tournaments_called_off,
                "Tournaments finished without a post": self.ended.tournaments_finished,
            }
        counts |= {
            "Users forgotten again": self.repeated.forgotten_users,
            "Servers forgotten again": self.repeated.forgotten_servers,
            "Breaks that were taken since, and still hold": self.repeated.breaks,
        }
        yield from (f"{what}: {count:,}." for what, count in counts.items() if count)
        if self.ended:
            yield "Nothing that has already fallen due will be posted."
        else:
            yield "Open rounds, tables, tournaments and due posts go on."
        yield "Every player's next secret has been replaced."


async def choose(setup: Setup, path: Path | None, move: bool) -> tuple[Path, Address]:
    """The backup to restore, which is the newest automatic one unless there is a `path`, and where to."""
    if folder := folder_of(setup):
        return path or await _newest(folder), folder.database
    if folder := await passed_over_for_url(setup):
        # The platform's database may be another program's, so we restore a lost SQLite file to its path.
        lost_file = path is None or path.resolve() in map(Path.resolve, folder.files())
        return path or await _newest(folder), folder.database if lost_file and not move else setup.database
    if path is None:
        raise Problem("The bot takes no automatic backups of PostgreSQL. Name one: blackjack restore PATH")
    return path, setup.database


async def restore(
    backup: Path,
    database: Address,
    *,
    defaults: Settings = _DEFAULTS,
    journals: Path | None = None,
    move: bool = False,
    progress: Progress = unwatched,
) -> Restored:
    """Loads a backup into a database that holds no game: all of it, or nothing.

    The game's journal is looked for beside the backup, and in the folder `journals`. With `move`, nothing
    was played after the backup, so whatever was under way goes on.
    """
    stamp, folders = await examine(backup), {backup.parent, journals or backup.parent}
    entries = _entries_since(stamp, folders)
    loader = Loader(backup, database, max((entry.event for entry in entries), default=0), progress)
    async with loader.loading() as copy:
        games = await offline_games(copy, defaults)
        ended = None if move else await restores.end_what_was_under_way(games)
        repeated = await restores.repeat_journal(games, entries)
    # The bot's own folder has no journal while nobody has been forgotten.
    has_own_folder = journals is not None and journals.is_dir() and isinstance(database, Path)
    lacks_journal = not (has_own_folder or any(journal.find(folder, stamp.game) for folder in folders))
    return Restored(ended, repeated, loader.corrupt_file, stamp.backed_up_at, lacks_journal)


async def _newest(folder: BackupFolder) -> Path:
    backups, now = await folder.backups(), time.time()
    newest_by_game = [
        newest.path
        for game in {backup.stamp.game for backup in backups}
        if (newest := newest_of([backup for backup in backups if backup.stamp.game == game], now))
    ]
    if not newest_by_game:
        raise Problem(
            f"{folder.path} holds no automatic backup of {folder.database.name} that can be read. "
            "Name a backup: blackjack restore PATH"
        )
    if len(newest_by_game) > 1:
        raise Problem(
            f"{folder.path} holds backups of {len(newest_by_game)} games, so name the one to restore. "
            f"The newest of each: {', '.join(sorted(map(str, newest_by_game)))}"
        )
    return newest_by_game[0]


def _entries_since(stamp: Stamp, folders: set[Path]) -> list[journal.Entry]:
    """The entries of this game's journals that are later than the backup."""
    try:
        paths = [path for folder in folders for path in journal.find(folder, stamp.game)]
        return [entry for path in paths for entry in journal.read(path) if entry.event > stamp.last_event]
    except OSError as error:
        raise Problem(
            f"Cannot read {error.filename} ({error.strerror}), which tells who has been forgotten. "
            "Run this as the bot's user."
        ) from None
