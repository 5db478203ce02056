"""Calls to Discord: how many run at once, how long they may take, and what a failure means."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

import aiohttp
import discord

from bot.faults import FaultLog

T = TypeVar("T")

# For first answers, which Discord wants within 3 s, and for all other calls. Each costs memory and a file.
FIRST_ANSWER_CONNECTIONS, OTHER_CONNECTIONS = 256, 64
POST_CONNECTIONS = 32
# discord.py would retry a failing call for 25 s, long after its interaction has died.
CALL_SECONDS = 8.0
DISCORD_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)


def describe(error: Exception) -> str:
    """The cause, for the log. The error's own text may hold a URL with a token in it."""
    if isinstance(error, discord.HTTPException):
        meaning = {10062: " (the answer came too late)", 40060: " (it had an answer already)"}
        return f"Discord answered {error.status}, code {error.code}{meaning.get(error.code, '')}."
    if isinstance(error, TimeoutError):
        return "Discord kept failing (5xx or 429), or did not answer."
    return f"The connection to Discord failed ({type(error).__name__})."


class DiscordCalls:
    """Shares the HTTP connections out, so that other calls never delay an interaction's first answer."""

    def __init__(self, faults: FaultLog) -> None:
        self.first_answers = asyncio.Semaphore(FIRST_ANSWER_CONNECTIONS)
        self._others = asyncio.Semaphore(OTHER_CONNECTIONS)
        self._faults = faults

    async def make(self, call: Callable[[], Awaitable[T]]) -> T | None:
        """Waits for a connection, and makes the call. Returns None if Discord did not take it."""
        async with self._others:
            return await self.make_now(call)

    async def make_now(self, call: Callable[[], Awaitable[T]]) -> T | None:
        """Like `make`, for a caller who has acquired one of `first_answers`."""
        try:
            async with asyncio.timeout(CALL_SECONDS):
                try:
                    return await call()
                except (aiohttp.ServerDisconnectedError, aiohttp.ClientOSError):
                    return await call()  # Usually a kept-alive connection had gone stale.
        except DISCORD_FAULTS as error:
            self._faults.report(f"A reply was not shown; no hand is lost. {describe(error)}")
            return None
