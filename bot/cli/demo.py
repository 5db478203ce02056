"""The real bot on a real database, inside SimCord, with a page to play on."""

import asyncio
import logging
import tempfile
import threading
import webbrowser
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click
import discord
import simcord
from simcord.preview import Preview

from bot.chat import internals
from bot.chat.art.cards import pictures
from bot.chat.client import BlackjackBot
from bot.chat.language.words import speaking
from bot.chat.messages.help import demo_lobby
from bot.chat.serve import set_up_logging, stop_signals
from bot.config import Config
from bot.errors import Problem
from bot.store import open_store

PLAYERS = ("Ada", "Ben", "Cleo")
TICK_SECONDS = 0.5
PATIENCE_SECONDS = 120  # For the bot to start, or to answer. A busy machine needs more than a few seconds.
LONGEST_STEP_SECONDS = 30  # After the computer has slept, the clock catches up in steps, between clicks.


class SimulatedBot(BlackjackBot):
    """The bot inside SimCord. SimCord waits for every sleep to end, so `pause` tells it which not to."""

    env: simcord.Env
    locale = discord.Locale.american_english

    async def setup_hook(self) -> None:
        internals.edit_interactions(self, self._fill_in)
        await super().setup_hook()

    def _fill_in(self, payload: internals.Json) -> None:
        """Adds what SimCord leaves out: the user's language, and our permissions in a chosen channel."""
        payload["locale"] = self.locale.value
        for channel in payload["data"].get("resolved", {}).get("channels", {}).values():
            self._add_app_permissions(channel, int(payload["guild_id"]))

    def _add_app_permissions(self, channel: internals.Json, server: int) -> None:
        backend = self.env.backend
        allowed = backend.compute_permissions(server, backend.bot_user.id, int(channel["id"]))
        channel["app_permissions"] = str(allowed)

    async def pause(self, seconds: float) -> None:
        await self.env.external_wait(super().pause(seconds), reason="a background loop")


class PatientEnv(simcord.Env):
    """For a busy machine. SimCord gives a bot only 5 s to start, whatever its `settle_timeout` is."""

    def __init__(self, client: SimulatedBot) -> None:
        super().__init__(client, settle_timeout=PATIENCE_SECONDS)

    async def _settle_internal(self, **options: Any) -> None:
        options["timeout"] = self.settle_timeout
        await super()._settle_internal(**options)


def real_time() -> datetime:
    return datetime.now(UTC)


class DemoPage(Preview):
    """SimCord's page, with a running clock. SimCord has no option for that, so we override two methods."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # SimCord fails a click that comes while its clock moves, and the page then freezes until reloaded.
        self._click_or_tick = asyncio.Lock()

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._click_or_tick:
            return await super()._action(context_id, body)

    def _publish(self, page: Any, *, reason: Any = "action") -> None:
        self._advance_presentation_time()  # Or "in 30 seconds" would count from the last refresh.
        if reason in ("action", "refresh"):
            # The page scrolls to its target, which we make the bot's newest message.
            page.target_id = self._initial_target(page.viewer, page.channel_id)
        super()._publish(page, reason=reason)

    async def pass_time(self, seconds: float) -> None:
        """Moves SimCord's clock, and shows whatever the bot did meanwhile."""
        async with self._click_or_tick:
            requests = len(self.env.http_requests)
            await self.env.advance_time(seconds)
            # The page drops a click that crosses a refresh, so we refresh only when there is news.
            if len(self.env.http_requests) != requests:
                await self.refresh()

    async def keep_time(self, now: Callable[[], datetime] = real_time) -> None:
        """SimCord's clock stands still by itself. This keeps it level with the real one."""
        while True:
            await asyncio.sleep(TICK_SECONDS)
            behind = (now() - self.env.now()).total_seconds()
            await self.pass_time(min(max(behind, 0), LONGEST_STEP_SECONDS))


async def run_demo(port: int, open_browser: bool, locale: str) -> None:
    set_up_logging(level=logging.WARNING)
    with stop_signals() as stop:
        async with demo_server(port, locale) as page:
            click.echo(f"The demo is at {page.url}\nNothing is kept. Press Ctrl-C to stop.")
            if open_browser:
                # Some browsers do not return until they close, and this loop must serve their page.
                threading.Thread(target=webbrowser.open, args=[page.url], daemon=True).start()
            waits = [asyncio.create_task(wait) for wait in (stop.wait(), page.wait_closed())]
            clock = asyncio.create_task(page.keep_time())
            await asyncio.wait([*waits, clock], return_when=asyncio.FIRST_COMPLETED)
            for task in (*waits, clock):
                task.cancel()
            with suppress(asyncio.CancelledError):
                await clock


@asynccontextmanager
async def demo_server(
    port: int = 0, locale: str = "en-US", start: datetime | None = None
) -> AsyncIterator[DemoPage]:
    """Serves the demo, with its clock standing at `start`, or else at the present."""
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        store = await stack.enter_async_context(open_store(Path(folder, "demo.db")))
        client = SimulatedBot(store, Config(), shard_count=1)
        client.locale = discord.Locale(locale)
        env = client.env = PatientEnv(client)
        env.backend.advance_clock(((start or real_time()) - env.now()).total_seconds())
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
                view=demo_lobby(PLAYERS[0]).view(client.responder.links)
            )
        page = DemoPage(
            env,
            channel,
            tuple(players),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale=locale,
            timezone="UTC",
            presentation_time=None,
            assets=assets,
            port=port,
        )
        try:
            await stack.enter_async_context(page)
        except (OSError, simcord.SetupError) as error:
            raise Problem(f"The demo cannot start: {error}") from None
        yield page
