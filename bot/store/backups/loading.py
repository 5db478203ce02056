"""Loading a backup into a database: all of it, or nothing."""

import secrets
import time
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path

import aiosqlite

from bot.errors import Problem
from bot.files import replacing
from bot.store.address import Address, name_of
from bot.store.backups.copying import copy_pages, write_errors
from bot.store.backups.progress import CHECKING, Progress
from bot.store.backups.stamps import Stamp, read_stamp, stamp_of
from bot.store.commits import DatabaseUnavailable, Store
from bot.store.sqlite import file
from bot.store.sqlite.database import SqliteDatabase
from rules.shuffle import SECRET_BYTES

# A restore must not reuse a round's, a table's or an event's number. So it skips this many for each second
# of the backup's age, which is more than the bot can use in a second.
_NUMBERS_A_SECOND = 1_000
_TRY_ANOTHER = "Restore another backup."


async def examine(backup: Path) -> Stamp:
    """Refuses a file that is no backup. It opens the file as bytes, so a running bot must not call it."""
    try:
        header = file.read_header(backup)
    except OSError as error:
        raise Problem(f"Cannot read the backup {backup}: {error.strerror}.") from None
    if not file.is_ours(header):
        raise Problem(f"{backup} is not a backup. Name a file that `blackjack backup` wrote.")
    with file.advising(_TRY_ANOTHER):
        return await stamp_of(backup)


class Loader:
    """Restores one backup. `used_event` is the journal's highest event, so new events go above it."""

    def __init__(self, backup: Path, database: Address, used_event: int, progress: Progress) -> None:
        self._backup, self._database = backup, database
        self._used_event, self._progress = used_event, progress
        self.corrupt_file: Path | None = None  # The new name of a corrupt database that was in the way.

    @asynccontextmanager
    async def loading(self) -> AsyncIterator[Store]:
        """Yields a copy of the backup, in the newest format, which becomes the database after the block."""
        async with self._scratch_database() as copy:
            await self._fill(copy)
            await copy.execute("PRAGMA foreign_keys = ON")
            store = Store(SqliteDatabase(copy, Path(f"{self._backup} (its copy)")))
            try:
                yield store
            except DatabaseUnavailable as cause:
                raise Problem(f"Cannot write a copy of {self._backup}: {cause}.") from None
            finally:
                await store.finish()

    def _scratch_database(self) -> AbstractAsyncContextManager[aiosqlite.Connection]:
        if isinstance(self._database, Path):
            return self._scratch_for_file(self._database)
        return self._scratch_for_server(self._database)

    @asynccontextmanager
    async def _scratch_for_file(self, database: Path) -> AsyncIterator[aiosqlite.Connection]:
        with file.named_errors(database), file.locked(database):
            is_corrupt = await self._check_file(database)
            with replacing(database, private=True) as scratch:
                async with file.connect(scratch) as copy:
                    yield copy
                    await copy.execute_fetchall("PRAGMA journal_mode = WAL")
                if is_corrupt:
                    self.corrupt_file = file.set_aside_corrupt(database.resolve())
                file.set_aside_log(database.resolve())

    async def _check_file(self, database: Path) -> bool:
        """Whether the file that is to be replaced is corrupt. Refuses one that holds a sound game."""
        if not file.has_content(database):
            return False
        try:
            async with file.open_as_it_is(database) as db:
                if database.samefile(self._backup) and (await read_stamp(db)).backed_up_at is not None:
                    return False  # The host has put the backup in the database's place.
                await file.check_integrity(db, database)
                holds_a_game = await file.holds_a_game(db)
        except file.Corrupt:
            return True
        if holds_a_game:
            to_move = ", ".join(map(str, file.with_its_log(database)))
            raise _holds_a_game(database, f"To replace that game, first move these away: {to_move}")
        return False

    @asynccontextmanager
    async def _scratch_for_server(self, url: str) -> AsyncIterator[aiosqlite.Connection]:
        from bot.store.postgres import schema, server, transfer

        refusal = _holds_a_game(url, "Set `database` to a new or empty database, and restore into that.")
        # Asked first with no lock, so that a mistaken restore does not hold up a game.
        async with server.session(url) as db:
            await schema.usable_format(db, name_of(url))
            if await schema.holds_a_game(db):
                raise refusal
        async with file.temporary_beside(self._backup) as copy:
            yield copy
            async with server.session(url) as db:
                await schema.migrate(db, name_of(url))
                if await schema.holds_a_game(db):
                    raise refusal
                await transfer.load(copy, db, self._progress)

    async def _fill(self, copy: aiosqlite.Connection) -> None:
        with file.advising(_TRY_ANOTHER):
            async with file.open_as_it_is(self._backup) as source:
                self._progress(CHECKING, None)
                await file.check_integrity(source, self._backup)
                with write_errors(f"a copy of {self._backup}"):
                    await copy_pages(source, copy, self._progress)
                    await file.migrate(copy)
                    await self._renew_secrets_and_numbers(copy)

    async def _renew_secrets_and_numbers(self, copy: aiosqlite.Connection) -> None:
        """Play after the backup may have revealed its next secrets, and used its next numbers."""
        # A file that was copied by hand has no `backed_up_at`, so we use its modification time.
        backed_up_at = (await read_stamp(copy)).backed_up_at or self._backup.stat().st_mtime
        skip = _NUMBERS_A_SECOND * (1 + int(max(0, time.time() - backed_up_at)))
        await copy.create_function("new_secret", 0, lambda: secrets.token_bytes(SECRET_BYTES))
        await copy.execute("UPDATE players SET next_secret = new_secret()")
        await copy.execute(
            """UPDATE house SET last_round = last_round + :skip, last_table = last_table + :skip,
                last_event = max(last_event, :used_event) + :skip, backed_up_at = NULL""",
            {"skip": skip, "used_event": self._used_event},
        )


def _holds_a_game(database: Address, advice: str) -> Problem:
    return Problem(f"{name_of(database)} already holds a game, so nothing was restored. {advice}")
