"""Taking a backup when one is due, and deleting those that have expired."""

import asyncio
from itertools import pairwise
from pathlib import Path

from bot.errors import Problem
from bot.faults import log
from bot.files import remove_abandoned
from bot.games.clock import DAY
from bot.store import BackupFolder, back_up
from bot.store.backups import journal
from bot.store.backups.copying import write_errors
from bot.store.backups.folder import Backup
from bot.store.backups.stamps import stamp_of
from bot.store.sqlite import file


async def look_after(folder: BackupFolder, now: float) -> None:
    """Does whatever is due, and logs what it cannot do. `now` must be Discord's time.

    A host's clock that is a year ahead would have every backup but one deleted.
    """
    try:
        with file.advising("Stop the bot, and run `blackjack restore`."):
            await _look_after(folder, now)
    except Problem as problem:
        log.warning("No backup was taken. %s", problem)


async def take(folder: BackupFolder, now: float) -> Path:
    """Takes a backup, whether or not one is due. Raises a `Problem` if it cannot."""
    with write_errors(f"a backup in {folder.path}"):
        await asyncio.to_thread(remove_abandoned, folder.path)  # Frees the room of half-written backups.
        folder.check_writable()
        folder.check_room()
        folder.make()
        path = folder.new_path(now)
    await back_up(folder.database, path, now=now)
    return path


async def _look_after(folder: BackupFolder, now: float) -> None:
    if not file.has_content(folder.database):
        raise Problem(
            f"{folder.database} has been deleted or moved, so what is played now will be lost. "
            "Stop the bot, and put the file back or run `blackjack restore`."
        )
    live = await stamp_of(folder.database)
    backups = await folder.backups(live.game)
    try:
        if folder.days:  # Turning backups off must not cost the host those that there are.
            backups = await _without_damaged_successor(backups, now - folder.days * DAY)
            await asyncio.to_thread(_delete_expired, folder, live.game, backups, now)
    except OSError as error:
        log.warning("Cannot delete what has expired in %s: %s.", folder.path, error.strerror)
    newest = next((backup for backup in reversed(backups) if not backup.is_in_the_future(now)), None)
    folder.newest_at = newest.taken_at if newest else None
    if folder.days and _is_due(newest, live.last_event, now):
        log.info("Backed the game up to %s", await take(folder, now))
        folder.newest_at = now


def _is_due(newest: Backup | None, last_event: int, now: float) -> bool:
    if newest is None:
        return last_event > 0
    return now >= newest.taken_at + DAY and last_event != newest.stamp.last_event


async def _without_damaged_successor(backups: list[Backup], cutoff: float) -> list[Backup]:
    """Checks the backup in whose favour older ones are about to go. A damaged one goes in their place."""
    while len(old := [backup for backup in backups if backup.taken_at <= cutoff]) > 1:
        try:
            await old[-1].check()
            break
        except file.Corrupt as corrupt:
            log.warning("%s That backup is deleted, and the one before it is kept.", corrupt.fault)
            old[-1].path.unlink(missing_ok=True)
            backups = [backup for backup in backups if backup != old[-1]]
    return backups


def _delete_expired(folder: BackupFolder, game: str, backups: list[Backup], now: float) -> None:
    """Deletes a backup once the next one is `days` old, so the game of `days` ago can still be restored."""
    remove_abandoned(folder.path)
    cutoff = now - folder.days * DAY
    expired = [backup for backup, successor in pairwise(backups) if successor.taken_at <= cutoff]
    for backup in expired:
        backup.path.unlink(missing_ok=True)
    kept = [backup for backup in backups if backup not in expired]

    def is_needed(entry: journal.Entry) -> bool:
        if entry.kind is journal.Kind.BREAK:
            return entry.at > now
        # A recent entry also serves any backup that the host has taken by hand.
        return entry.at > cutoff or any(backup.stamp.last_event < entry.event for backup in kept)

    journal.keep_only(folder.journal_of(game), is_needed)
