"""The real bot on a real database, inside SimCord, with a page to play on."""

import asyncio
import logging
import tempfile
import threading
import time
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import click
import discord
import simcord
from simcord.preview import Preview

from bot.chat.art.cards import pictures
from bot.chat.client import BlackjackBot
from bot.chat.messages.help import demo_welcome
from bot.chat.messages.words import speaking
from bot.chat.serve import set_up_logging, stop_signals
from bot.config import Config
from bot.errors import Problem
from bot.store import open_store

PLAYERS = ("Ada", "Ben", "Cleo")
SECOND = 1.0
JUMP_SECONDS = 5


class SimulatedBot(BlackjackBot):
    """The bot inside SimCord, which shows no reply until every sleep that it was not told of has ended."""

    env: simcord.Env
    locale = discord.Locale.american_english

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        if event == "interaction":
            args[0].locale = self.locale  # SimCord's users all speak English.
        super().dispatch(event, *args, **kwargs)

    async def pause(self, seconds: float) -> None:
        await self.env.external_wait(super().pause(seconds), reason="a background loop")


async def run_demo(port: int, open_browser: bool, locale: str) -> None:
    set_up_logging(level=logging.WARNING)
    with stop_signals() as stop:
        async with demo_server(port, locale) as (env, preview):
            click.echo(f"The demo is at {preview.url}\nNothing is kept. Press Ctrl-C to stop.")
            if open_browser:
                # Some browsers do not return until they close, and this loop must serve their page.
                threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
            waits = [asyncio.create_task(wait) for wait in (stop.wait(), preview.wait_closed())]
            clock = asyncio.create_task(keep_time(env, preview))
            await asyncio.wait([*waits, clock], return_when=asyncio.FIRST_COMPLETED)
            for task in (*waits, clock):
                task.cancel()
            with suppress(asyncio.CancelledError):
                await clock


@asynccontextmanager
async def demo_server(port: int = 0, locale: str = "en-US") -> AsyncIterator[tuple[simcord.Env, Preview]]:
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        store = await stack.enter_async_context(open_store(Path(folder, "demo.db")))
        client = SimulatedBot(store, Config(), shard_count=1)
        client.locale = discord.Locale(locale)
        env = client.env = simcord.Env(client, settle_timeout=60)  # A first chart takes seconds.
        await env.start()
        stack.enter_context(env.time_context())
        stack.push_async_callback(env.shutdown)
        assert client.user
        await client.user.edit(username="Blackjack")
        server = env.create_guild("Demo")
        admin = server.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
        players = [
            server.add_member(env.create_user(name), roles=[admin] if name == PLAYERS[0] else [])
            for name in PLAYERS
        ]
        # SimCord keeps an emoji's name but not its image.
        images = pictures()
        assets = {
            f"https://cdn.simcord.invalid/emojis/{emoji.id}.png": (f"{emoji.name}.png", images[emoji.name][1])
            for emoji in await client.fetch_application_emojis()
        }
        channel = server.create_text_channel("blackjack")
        with speaking(locale):
            await client.get_partial_messageable(channel.id).send(
                view=demo_welcome(PLAYERS[0]).view(client.responder.links)
            )
        preview = env.preview(
            channel, viewers=players, layout="channel", assets=assets, port=port, locale=locale
        )
        try:
            await stack.enter_async_context(preview)
        except (OSError, simcord.SetupError) as error:
            raise Problem(f"The demo cannot start: {error}") from None
        yield env, preview


async def keep_time(env: simcord.Env, preview: Preview) -> None:
    """SimCord's clock stands still, and refuses clicks while it moves. So it jumps when nobody clicks."""
    requests, idle = 0, 0
    while True:
        await asyncio.to_thread(time.sleep, SECOND)
        idle = idle + 1 if len(env.http_requests) == requests else 0
        requests = len(env.http_requests)
        if idle >= JUMP_SECONDS:
            with suppress(simcord.SetupError):  # A click is being answered.
                await env.advance_time(JUMP_SECONDS)
                if len(env.http_requests) != requests:
                    await preview.refresh()
            idle = 0
