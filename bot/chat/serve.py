"""The live bot, from opening the database to a clean stop."""

import asyncio
import gc
import logging
import os
import signal
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import aclosing, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import aiohttp

from bot.backups.starting import open_game
from bot.chat import internals
from bot.chat.client import BlackjackBot
from bot.chat.gateway import portal
from bot.chat.gateway.identifies import Identifies
from bot.chat.gateway.login import Outage, TooFewShards, Unreachable, discord_time, named_faults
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
from bot.store import Store

if TYPE_CHECKING:
    from bot.chat.gateway.monitor import Monitor

# Docker kills a process 10 s after it has asked it to stop, so a stop has these limits.
FINISH_SECONDS = 6  # For the clicks and posts in flight.
STOP_SECONDS = 9  # For everything, closing the database included.
NEXT_STEP = "Then, in that server, type /manage setup"


class LiveBot(BlackjackBot, internals.PatientShards):
    """The bot on the real gateway: its shards take turns to identify, and it finishes before it closes."""

    def __init__(
        self, store: Store, setup: Setup, identifies: Identifies, stopping: asyncio.Event, **options: Any
    ) -> None:
        super().__init__(store, setup.config, **options)
        self.identifies = identifies
        self.stopping = stopping
        # On PostgreSQL, an old and a new process get the same clicks during a restart.
        self.responder.only_process = isinstance(setup.database, Path)

    async def wait_for_turn(self, shard: int) -> None:
        await self.identifies.wait_for_turn(self, shard)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await self.identifies.before_identifying(self, shard_id or 0)

    async def ask_the_time(self) -> None:
        """Sets the game's clock by Discord's, if Discord answers."""
        with suppress(*DISCORD_FAULTS):
            if now := await discord_time(self):
                self.games.clock.note_discord_time(now)

    async def on_shard_resumed(self, shard: int) -> None:
        """The game's clock stands still while the machine sleeps, and the shards reconnect when it wakes."""
        if shard == min(self.shard_ids or [0]):
            await self.ask_the_time()

    async def on_shard_connect(self, shard: int) -> None:
        await self.on_shard_resumed(shard)

    async def close(self) -> None:
        if self.stopping.is_set():
            self.games.store.stop_upkeep()  # Or a rewrite would keep the last clicks waiting.
        with suppress(TimeoutError):
            async with asyncio.timeout(FINISH_SECONDS):
                # If another process is getting the same clicks, our refusal would beat its answer.
                clicks = self.responder.finish(refuse=self.responder.only_process)
                await asyncio.gather(clicks, self.poster.stop())
        # No reply can be sent from here on, so whatever is left is dropped, and nothing new is taken.
        for task in self.answering:
            task.cancel()
        await self.responder.finish(refuse=False)
        await super().close()


async def serve(setup: Setup, token: Token, shards: Shards, announce: Callable[[str], None]) -> None:
    """Runs the bot until SIGTERM or Ctrl-C. `announce` is given the links that add it."""
    with stop_signals(on_signal=_exit_if_stuck) as stop:
        async with open_game(setup) as store, _monitoring(store, setup.config) as monitor:
            await Runner(setup, token, shards, announce, store, monitor, stop).run()


def _exit_if_stuck() -> None:
    """Ends the process if it is still here after `STOP_SECONDS`, such as when the database does not answer.

    Nothing is lost, since whatever a player has been shown is already on disk.
    """

    def exit_now() -> None:
        log.warning("The stop has taken %d s, so the bot exits without waiting any longer.", STOP_SECONDS)
        os._exit(0)

    timer = threading.Timer(STOP_SECONDS, exit_now)
    timer.daemon = True
    timer.start()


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
    has_logged_in: bool = False

    async def run(self) -> None:
        faults, next_delay = FaultLog(), internals.growing_delays()
        async with aclosing(Identifies(self.store.lock)) as identifies:
            while not self.stop.is_set():
                try:
                    await self._run_client(identifies)
                except Exception as error:
                    if not (reason := self._reason_to_go_on(error)):
                        raise
                    faults.report(reason, None if isinstance(error, Problem) else error)
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.stop.wait(), next_delay())

    def _reason_to_go_on(self, error: Exception) -> str | None:
        """The line to log before connecting again. None if only the host can put the error right.

        Before the first login the host is probably watching, and a failure is probably in the set-up.
        """
        match error:
            case Outage():
                return "Discord is failing or limiting the bot, so it cannot connect yet. It will try again."
            case TooFewShards() if not self.shards.total:
                return "Discord asks for more shards. Connecting again."
            case Unreachable() if self.has_logged_in:
                return "Discord is out of reach. The bot will try again."
            case Problem():
                return None
        return "The connection to Discord failed. Connecting again." if self.has_logged_in else None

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
            if not self.has_logged_in:
                self.has_logged_in = True
                self._announce_links(client)
            await client.identifies.before_connecting(client)
            # Without Discord's time, a host whose clock is ahead would end tournaments and weeks early.
            await client.ask_the_time()
            await client.connect()

    def _announce_links(self, client: LiveBot) -> None:
        self.announce(f"Add {client.user} to a server with this link:\n{client.invite_link}\n{NEXT_STEP}")
        if link := portal.user_install_link(client):
            self.announce(f"Or add it to your own account, to play in any server or group chat:\n{link}")
        for obstacle in portal.link_obstacles(client):
            log.warning("%s", obstacle)


@contextmanager
def stop_signals(on_signal: Callable[[], None] = lambda: None) -> Iterator[asyncio.Event]:
    """An event that SIGTERM or Ctrl-C sets. Windows has no `loop.add_signal_handler`."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def handle(*_: object) -> None:
        loop.call_soon_threadsafe(stop.set)
        loop.call_soon_threadsafe(on_signal)

    earlier = {number: signal.signal(number, handle) for number in (signal.SIGINT, signal.SIGTERM)}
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
    handler.addFilter(lambda record: not internals.is_noise(record))
    logging.basicConfig(level=level, handlers=[handler])
