"""The loops that keep an SQLite game safe: automatic backups, and checkpoints."""

import asyncio

from bot.backups import automatic
from bot.chat.cogs.base import Cog, Services
from bot.games.clock import HOUR
from bot.store import BackupFolder

BACKUP_CHECK_SECONDS = HOUR
TICK_SECONDS = 2


class BackupsCog(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._loops: list[asyncio.Task[None]] = []

    async def cog_load(self) -> None:
        if folder := self.services.games.store.backups:
            self._loops = [
                asyncio.create_task(self._back_up(folder)),
                asyncio.create_task(self._checkpoint()),
            ]

    async def cog_unload(self) -> None:
        for loop in self._loops:
            loop.cancel()
        # A backup that is given up takes a moment to remove its partial file.
        await asyncio.gather(*self._loops, return_exceptions=True)

    async def _back_up(self, folder: BackupFolder) -> None:
        clock = self.services.games.clock
        while not clock.confirmed:
            await self.services.pause(TICK_SECONDS)
        while True:
            with self.services.responder.logging_failure("The backup"):
                await automatic.look_after(folder, clock.now())
            await self.services.pause(BACKUP_CHECK_SECONDS)

    async def _checkpoint(self) -> None:
        while True:
            await self.services.pause(TICK_SECONDS)
            with self.services.responder.logging_failure("A checkpoint"):
                await self.services.games.store.checkpoint()
