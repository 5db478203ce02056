"""The live bot, from opening the database to a clean stop."""

import asyncio
import gc
import logging
import signal
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import aclosing, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import aiohttp
import yarl
from discord.backoff import ExponentialBackoff
from discord.gateway import ReconnectWebSocket
from discord.shard import Shard

from bot.chat.client import BlackjackBot
from bot.chat.gateway import portal
from bot.chat.gateway.identifies import Identifies
from bot.chat.gateway.login import Outage, TooFewShards, discord_time, named_faults
from bot.chat.gateway.shards import Shards
from bot.chat.replies.calls import (
    DISCORD_FAULTS,
    FIRST_ANSWER_CONNECTIONS,
    OTHER_CONNECTIONS,
    POST_CONNECTIONS,
)
from bot.config import Config, Setup, Token
from bot.errors import Problem
from bot.faults import FaultLog, log
from bot.store import Store, open_store

if TYPE_CHECKING:
    from bot.chat.gateway.monitor import Monitor

FINISH_SECONDS = 8
# Lines from discord.py that do not apply to this bot, or that we word ourselves.
_NOISE = (
    "PyNaCl is not installed",
    "davey is not installed",
    "Guilds intent seems",
    "logging in using",
    "Application has an interaction endpoint",
)


class LiveBot(BlackjackBot):
    """The bot on the real gateway: its shards take turns to identify, and it finishes before it closes."""

    def __init__(
        self, store: Store, setup: Setup, identifies: Identifies, stopping: asyncio.Event, **options: Any
    ) -> None:
        super().__init__(store, setup.config, **options)
        self.identifies = identifies
        self.stopping = stopping
        # On PostgreSQL a new process may be getting the same clicks, and our refusal would beat its answer.
        self._refuses_while_closing = isinstance(setup.database, Path)

    async def launch_shard(self, gateway: yarl.URL, shard_id: int, *, initial: bool = False) -> None:
        await self.identifies.wait_for_turn(self, shard_id)
        await super().launch_shard(gateway, shard_id, initial=initial)
        # discord.py has no hook before it opens a socket again, and no way to choose a shard's class.
        self.shards[shard_id]._parent.__class__ = _PatientShard  # noqa: SLF001

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await self.identifies.before_identifying(self, shard_id or 0)

    async def close(self) -> None:
        if self.stopping.is_set():
            self.games.store.stop_upkeep()  # Or a rewrite would keep the last clicks waiting.
        with suppress(TimeoutError):
            await asyncio.wait_for(self.responder.finish(self._refuses_while_closing), FINISH_SECONDS)
        # No reply can be sent from here on, so whatever is left is dropped, and nothing new is taken.
        for task in self.answering:
            task.cancel()
        await self.responder.finish(refuse=False)
        await super().close()


class _PatientShard(Shard):
    """Waits for its turn before it connects afresh, so that the wait is no part of discord.py's 60 s."""

    _client: LiveBot

    async def reconnect(self) -> None:
        await self._client.identifies.wait_for_turn(self._client, self.id)
        await super().reconnect()

    async def reidentify(self, exc: ReconnectWebSocket) -> None:
        if not exc.resume:
            self._client.dispatch("shard_disconnect", self.id)
            await self._client.identifies.wait_for_turn(self._client, self.id)
        await super().reidentify(exc)


async def serve(setup: Setup, token: Token, shards: Shards, announce: Callable[[str], None]) -> None:
    """Runs the bot until SIGTERM or Ctrl-C. `announce` is given the links that add it."""
    with stop_signals() as stop:
        async with open_store(setup.database) as store, _monitoring(store, setup.config) as monitor:
            await Runner(setup, token, shards, announce, store, monitor, stop).run()


@asynccontextmanager
async def _monitoring(store: Store, config: Config) -> AsyncIterator["Monitor | None"]:
    if not config.http_port:
        yield None
        return
    from bot.chat.gateway.monitor import Monitor

    monitor = Monitor(store)
    async with monitor.serving(config.http_host, config.http_port):
        yield monitor


@dataclass
class Runner:
    """Keeps a client connected. A closed client cannot connect again, so each try makes a new one."""

    setup: Setup
    token: Token
    shards: Shards
    announce: Callable[[str], None]
    store: Store
    monitor: "Monitor | None"
    stop: asyncio.Event
    announced: bool = False

    async def run(self) -> None:
        faults, backoff = FaultLog(), ExponentialBackoff()
        async with aclosing(Identifies(self.store.lock)) as identifies:
            while not self.stop.is_set():
                try:
                    await self._run_client(identifies)
                except Outage:
                    faults.report("Discord is failing, so the bot cannot connect yet. It will try again.")
                except TooFewShards:
                    if self.shards.total:
                        raise
                    faults.report("Discord asks for more shards. Connecting again.")
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.stop.wait(), backoff.delay())

    async def _run_client(self, identifies: Identifies) -> None:
        connector = aiohttp.TCPConnector(
            limit=FIRST_ANSWER_CONNECTIONS + OTHER_CONNECTIONS + POST_CONNECTIONS
        )
        client = LiveBot(
            self.store,
            self.setup,
            identifies,
            self.stop,
            connector=connector,
            shard_ids=self.shards.ids,
            shard_count=self.shards.total,
        )
        if self.monitor:
            self.monitor.watch(client, client.games, client.responder)
        async with connector, client:
            playing, stopping = asyncio.create_task(self._play(client)), asyncio.create_task(self.stop.wait())
            try:
                await asyncio.wait([playing, stopping], return_when=asyncio.FIRST_COMPLETED)
                if playing.done():
                    playing.result()
                else:
                    log.info("Stopping, once the clicks in flight are answered.")
            finally:
                stopping.cancel()
                # discord.py connects inside `wait_for`, which on Python 3.11 can swallow a cancellation.
                while playing.cancel():
                    await asyncio.wait([playing], timeout=1)
                await asyncio.gather(playing, stopping, return_exceptions=True)

    async def _play(self, client: LiveBot) -> None:
        with named_faults(self.token):
            await client.login(self.token.value)
            if portal.application(client).interactions_endpoint_url:
                raise Problem(portal.ENDPOINT_SET)
            if not self.announced:
                self.announced = True
                self._announce_links(client)
            await client.identifies.before_connecting(client)
            # Without this, a host whose clock is ahead would end tournaments and weeks early.
            with suppress(*DISCORD_FAULTS):
                if now := await discord_time(client, self.token):
                    client.games.clock.note_discord_time(now)
            await client.connect()

    def _announce_links(self, client: LiveBot) -> None:
        self.announce(f"Add {client.user} to a server with this link:\n{client.invite_link}")
        if link := portal.user_install_link(client):
            self.announce(f"Or add it to your own account, to play in any server or group chat:\n{link}")
        for obstacle in portal.invite_obstacles(client):
            log.warning("%s", obstacle)


@contextmanager
def stop_signals() -> Iterator[asyncio.Event]:
    """An event that SIGTERM or Ctrl-C sets. Windows has no `loop.add_signal_handler`."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    earlier = {
        number: signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield stop
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


def collect_garbage_less_often() -> None:
    """Each click leaves reference cycles. Collecting them at Python's usual pace slows every click."""
    gc.freeze()
    gc.set_threshold(25_000, 2, 2)


def set_up_logging(token: str = "", level: int = logging.INFO) -> None:
    """Logs to standard error, with the token blanked out wherever it appears."""

    class Redacting(logging.Formatter):
        def format(self, record: logging.LogRecord) -> str:
            text = super().format(record)
            return text.replace(token, "[token]") if token else text

    handler = logging.StreamHandler()
    handler.setFormatter(Redacting("%(asctime)s %(levelname)s %(message)s"))
    handler.addFilter(lambda record: not str(record.msg).startswith(_NOISE))
    logging.basicConfig(level=level, handlers=[handler])
