"""The live bot inside the test's own process, connected to the stand-in for Discord."""

import asyncio
from contextlib import asynccontextmanager
from types import SimpleNamespace
from unittest.mock import patch

from bot.chat.gateway.shards import Shards
from bot.chat.serve import Runner
from bot.config import Config, Token
from bot.store import open_store
from tools.loopback.process import until
from tools.loopback.server import TOKEN


@asynccontextmanager
async def live_bot(stand_in, database, **config):
    """Gives the `Runner` once it has connected and registered its commands, and stops it afterwards."""
    setup = SimpleNamespace(config=Config(**{"card_art": False, **config}), database=database)
    sessions = len(stand_in.sessions)
    async with open_store(database) as store:
        runner = Runner(setup, Token(TOKEN, "a test"), Shards(), print, store, None, asyncio.Event())
        running = asyncio.create_task(runner.run())
        try:
            # Translating the commands would be most of each start's cost.
            with patch("bot.chat.client.CommandTranslator", lambda: None):
                await until(lambda: (len(stand_in.sessions) > sessions and stand_in.syncs) or running.done())
            yield runner
        finally:
            runner.stop.set()
            await running


async def end_a_tournament(stand_in, admin):
    """The admin holds a tournament, bets once and ends it, so that its result is due to be posted."""
    entry = await stand_in.click(admin, await stand_in.slash(admin, "manage tournament"), "Play")
    await stand_in.click(
        admin, entry, next(label for label in entry.screen.buttons if label.startswith("Bet "))
    )
    await stand_in.click(admin, await stand_in.slash(admin, "manage tournament"), "End now")
