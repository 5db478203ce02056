"""Noticing that a game has been lost while its backups are still there."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.backups import folder_of
from bot.config import Config, Setup
from bot.errors import Problem
from bot.store import BackupFolder, holds_a_game
from bot.store.backups.folder import newest_of
from bot.store.backups.stamps import stamp_of
from bot.store.sqlite import file


async def refuse_empty_game(setup: Setup) -> None:
    """Raises a `Problem` if the bot would start an empty game in place of one that it has backed up."""
    folder = folder_of(setup)
    if folder is None:
        if folder := await passed_over_for_url(setup):
            raise Problem(
                f"The database {folder.database} is missing, and {setup.sources['database']} holds no game. "
                + await _way_back(folder)
            )
    elif not await holds_a_game(folder.database) and await _has_backups_of_a_lost_game(folder):
        state = "empty" if folder.database.exists() else "missing"
        raise Problem(f"The database {folder.database} is {state}. {await _way_back(folder)}")


@asynccontextmanager
async def naming_the_way_back(folder: BackupFolder | None) -> AsyncIterator[None]:
    """If the database turns out to be corrupt in this block, tells the host of its backups."""
    try:
        yield
    except file.Corrupt as corrupt:
        if folder and folder.files():
            raise Problem(f"{corrupt.fault} {await _way_back(folder)}") from None
        raise


async def passed_over_for_url(setup: Setup) -> BackupFolder | None:
    """The default SQLite file's backups, if that file is lost and the platform's database has no game.

    Without the file, the bot falls back on the platform's database URL, and would start an empty game there.
    """
    if isinstance(setup.database, Path) or not setup.database_is_the_platforms:
        return None
    folder = BackupFolder(
        setup.backup_folder, setup.path.parent / Config().database, setup.config.backup_days
    )
    return folder if folder.files() and not await holds_a_game(setup.database) else None


async def _way_back(folder: BackupFolder) -> str:
    """What to tell a host whose database is lost. The folder must hold a backup."""
    newest = newest_of(await folder.backups(), time.time())
    return (
        f"Its newest backup is {newest.path if newest else max(folder.files())}. "
        f"Run `blackjack restore`, or copy that file to {folder.database}. "
        f"To start afresh with an empty game, rename the folder {folder.path} or set another `backup_folder`"
        f"{', and move the database away' if file.has_content(folder.database) else ''}."
    )


async def _has_backups_of_a_lost_game(folder: BackupFolder) -> bool:
    if not folder.files():
        return False
    if not file.has_content(folder.database):
        return True
    # A database with backups of its own is not lost. It is empty because all its players were forgotten.
    return not await folder.backups((await stamp_of(folder.database)).game)
