"""Logging in, and what to tell the owner when that or the connection fails."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from email.utils import parsedate_to_datetime

import aiohttp
import discord

from bot.chat.internals import own_user_request
from bot.chat.replies.calls import CALL_SECONDS, DISCORD_FAULTS, describe
from bot.config import Token
from bot.errors import Problem

_TOKEN_REFUSED, _WRONG_SHARD_COUNT, _MORE_SHARDS_NEEDED = 4004, 4010, 4011


class TokenRefused(Problem):
    """Discord does not know the token."""


class Outage(Problem):
    """Discord is failing, or turning the bot away for now, so a later try may work."""


class Unreachable(Problem):
    """No answer came from Discord, which may be this machine's fault."""


class TooFewShards(Problem):
    """The bot is in more servers than its shards may hold."""


async def whose_token(token: Token) -> str:
    """The name of the bot that the token logs in as."""
    async with discord.Client(intents=discord.Intents.none()) as client:
        with named_faults(token):
            await client.login(token.value)
        return str(client.user)


@contextmanager
def named_faults(token: Token) -> Iterator[None]:
    """Turns each way in which Discord can fail into a `Problem` that names the cause and the fix."""
    refused = TokenRefused(
        f"Discord refused the token in {token.source}. In the Developer Portal, open Bot, "
        "press Reset Token, and put the new one there."
    )
    try:
        yield
    except discord.LoginFailure:
        raise refused from None
    except discord.ConnectionClosed as closed:
        raise refused if closed.code == _TOKEN_REFUSED else _closed_with(closed.code) from None
    except aiohttp.ClientConnectorCertificateError:
        raise Unreachable(
            "Python cannot verify Discord's certificate. On macOS, run `Install Certificates.command` in "
            "Python's folder under Applications. Elsewhere, install ca-certificates, and check the clock."
        ) from None
    except aiohttp.ClientConnectorError as error:
        raise Unreachable(f"Cannot reach Discord ({error.os_error}). Check this machine's network.") from None
    except discord.GatewayNotFound:
        raise Outage("Discord's gateway is not answering. Try again later.") from None
    except discord.HTTPException as error:
        raise Outage(f"{describe(error)} Try again later.") from None
    except DISCORD_FAULTS as error:
        raise Unreachable(f"{describe(error)} Try again later.") from None


def _closed_with(code: int) -> Problem:
    if code == _MORE_SHARDS_NEEDED:
        return TooFewShards("Discord asks for more shards. Raise --shard-count in every process.")
    if code == _WRONG_SHARD_COUNT:
        return Problem("Discord refused the number of shards. Set --shard-count to one that it gave you.")
    return Problem(f"Discord closed the connection with code {code}.")


async def discord_time(client: discord.Client) -> float | None:
    """The time by Discord's clock, from the Date header of an answer."""
    url, headers = own_user_request(client)
    async with (
        asyncio.timeout(CALL_SECONDS),
        aiohttp.ClientSession(headers=headers) as session,
        session.get(url) as answer,
    ):
        return parsedate_to_datetime(answer.headers["Date"]).timestamp() if "Date" in answer.headers else None
