"""What happens before the bot plays on a database. A process that is killed in any of it loses nothing."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.backups import automatic, folder_of
from bot.backups.lost import naming_the_way_back, refuse_empty_game
from bot.backups.restoring import restore
from bot.config import Setup
from bot.errors import Problem
from bot.faults import log
from bot.store import NEWEST_FORMAT, BackupFolder, Store, open_store
from bot.store.backups.folder import newest_of
from bot.store.backups.stamps import Stamp, stamp_of
from bot.store.sqlite import file


@asynccontextmanager
async def open_game(setup: Setup) -> AsyncIterator[Store]:
    """Opens the host's database for play.

    It refuses to replace a lost game with an empty one, takes a backup before an upgrade, and restores a
    backup that the host has put in the database's place.
    """
    folder = folder_of(setup)
    async with naming_the_way_back(folder):
        if folder:
            await _prepare_file(setup, folder)
        else:
            await refuse_empty_game(setup)
        async with open_store(setup.database, folder) as store:
            if folder:
                await _count_on_from_backups(store, folder)
            yield store


async def _count_on_from_backups(store: Store, folder: BackupFolder) -> None:
    """Events tell which backup is the newest, and which deletions came after it, so they must never go back.

    They would after an older backup has been restored, or a plain copy has been put back.
    """
    live = await stamp_of(folder.database)
    with file.named_errors(folder.path):
        highest = await folder.highest_event(live.game)
    if highest > live.last_event:
        await store.transact(lambda tx: tx.restoring.skip_events_to(highest + 1))


async def _prepare_file(setup: Setup, folder: BackupFolder) -> None:
    database = folder.database
    with file.named_errors(database), file.claimed(database):
        await refuse_empty_game(setup)
        if not file.has_content(database):
            return
        stamp = await stamp_of(database)
        if stamp.format < NEWEST_FORMAT and folder.days:
            await _back_up_before_upgrade(folder, stamp)
    if stamp.backed_up_at is not None:
        restored = await restore(database, database, defaults=setup.config.defaults(), journals=folder.path)
        log.info("%s is a backup, so it has been restored. %s", database, " ".join(restored.report()))


async def _back_up_before_upgrade(folder: BackupFolder, stamp: Stamp) -> None:
    now = time.time()  # Discord has not told us the time yet.
    newest = newest_of(await folder.backups(stamp.game), now)
    try:
        # If a slow clock dated the copy before the other backups, it would be the first to be deleted.
        path = await automatic.take(folder, max(now, newest.taken_at) if newest else now)
    except file.Corrupt:
        raise
    except Problem as problem:
        raise Problem(
            f"{folder.database} must be upgraded, but cannot be backed up first. {problem} "
            "To upgrade with no backup, set `backup_days = 0`."
        ) from None
    if newest and (newest.stamp.format, newest.stamp.last_event) == (stamp.format, stamp.last_event):
        newest.path.unlink()  # An upgrade that fails at every start must not fill the disk with copies.
    log.info("Before its upgrade from format %d, the database has been backed up to %s", stamp.format, path)
