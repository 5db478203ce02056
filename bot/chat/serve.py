"""The live bot, from logging in to a clean stop."""

import asyncio
import logging
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import aiohttp
import discord

from bot.chat.client import BlackjackBot
from bot.chat.connections import DISCORD_FAULTS, OTHER_CONNECTIONS, PROMPT_CONNECTIONS, describe
from bot.config import Setup, Token
from bot.errors import Problem
from bot.faults import log
from bot.store import open_store

FINISH_SECONDS = 8
_TOKEN_REFUSED, _SHARDING_REQUIRED = 4004, 4011
_NOISE = ("PyNaCl is not installed", "davey is not installed", "Guilds intent seems", "logging in using")


async def serve(setup: Setup, token: Token, announce: Callable[[str], None]) -> None:
    with stop_signals() as stop:
        async with open_store(setup.database) as store:
            while not stop.is_set():
                connector = aiohttp.TCPConnector(limit=PROMPT_CONNECTIONS + OTHER_CONNECTIONS)
                async with connector, BlackjackBot(store, setup.config, connector=connector) as client:
                    await _run_until(stop, client, token, announce)


async def _run_until(
    stop: asyncio.Event, client: BlackjackBot, token: Token, announce: Callable[[str], None]
) -> None:
    playing, stopping = asyncio.create_task(_play(client, token, announce)), asyncio.create_task(stop.wait())
    try:
        await asyncio.wait([playing, stopping], return_when=asyncio.FIRST_COMPLETED)
        if playing.done():
            return playing.result()
        log.info("Stopping, once the clicks in flight are answered.")
        with suppress(TimeoutError):
            await asyncio.wait_for(client.responder.finish(), FINISH_SECONDS)
    finally:
        playing.cancel()
        stopping.cancel()


async def _play(client: BlackjackBot, token: Token, announce: Callable[[str], None]) -> None:
    with named_faults(token):
        await client.login(token.value)
        if client.application and client.application.interactions_endpoint_url:
            raise Problem(ENDPOINT_SET)
        announce(f"Add {client.user} to a server with this link:\n{client.invite_link}")
        try:
            await client.connect()
        except discord.ConnectionClosed as closed:
            if closed.code != _SHARDING_REQUIRED:
                raise
            log.info("Discord asks for more shards. Connecting again.")


ENDPOINT_SET = (
    "This application has an Interactions Endpoint URL, so Discord would send the bot no clicks. "
    "Clear it in the Developer Portal, under General Information."
)


@contextmanager
def named_faults(token: Token) -> Iterator[None]:
    refused = (
        f"Discord refused the token in {token.source}. In the Developer Portal, open Bot, "
        "press Reset Token, and put the new one there."
    )
    try:
        yield
    except discord.LoginFailure:
        raise Problem(refused) from None
    except discord.ConnectionClosed as closed:
        cause = f"Discord closed the connection with code {closed.code}."
        raise Problem(refused if closed.code == _TOKEN_REFUSED else cause) from None
    except aiohttp.ClientConnectorError as error:
        raise Problem(f"Cannot reach Discord ({error.os_error}). Check this machine's network.") from None
    except discord.GatewayNotFound:
        raise Problem("Discord's gateway is not answering. Try again later.") from None
    except DISCORD_FAULTS as error:
        raise Problem(f"{describe(error)} Try again later.") from None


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


def set_up_logging(token: str = "", level: int = logging.INFO) -> None:
    class Redacting(logging.Formatter):
        def format(self, record: logging.LogRecord) -> str:
            text = super().format(record)
            return text.replace(token, "[token]") if token else text

    handler = logging.StreamHandler()
    handler.setFormatter(Redacting("%(asctime)s %(levelname)s %(message)s"))
    handler.addFilter(lambda record: not str(record.msg).startswith(_NOISE))
    logging.basicConfig(level=level, handlers=[handler])
