"""Starts and stops the sender of posts."""

from bot.chat.cogs.base import Cog


class PostsCog(Cog):
    async def cog_load(self) -> None:
        self.services.poster.start()

    async def cog_unload(self) -> None:
        await self.services.poster.stop()

    @Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        self.services.poster.reload()
