"""Calls to Discord: how many run at once, how long they may take, and what a failure means."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

import aiohttp
import discord

from bot.chat.alarms import Alarms
from bot.faults import FaultLog

T = TypeVar("T")

# For first answers, which Discord wants within 3 s, and for all other calls. Each costs memory and a file.
PROMPT_CONNECTIONS, OTHER_CONNECTIONS = 256, 64
# discord.py would retry a failing call for 25 s, long after its interaction has died.
CALL_SECONDS = 8.0
DISCORD_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)


def describe(error: Exception) -> str:
    """The cause alone. An error's own text may hold a URL with a token in it."""
    if isinstance(error, discord.HTTPException):
        meaning = {10062: " (the answer came too late)", 40060: " (it had an answer already)"}
        return f"Discord answered {error.status}, code {error.code}{meaning.get(error.code, '')}."
    if isinstance(error, TimeoutError):
        return "Discord kept failing (5xx or 429), or did not answer."
    return f"The connection to Discord failed ({type(error).__name__})."


class Connections:
    """Shares the HTTP connections out, so that other calls never delay a first answer."""

    def __init__(self, faults: FaultLog) -> None:
        self.prompt = asyncio.Semaphore(PROMPT_CONNECTIONS)
        self._other = asyncio.Semaphore(OTHER_CONNECTIONS)
        self.alarms = Alarms()
        self._faults = faults

    async def call(self, call: Callable[[], Awaitable[T]]) -> T | None:
        """Waits for one of the other connections. Returns None if Discord did not take the call."""
        async with self._other:
            return await self.call_now(call)

    async def call_now(self, call: Callable[[], Awaitable[T]]) -> T | None:
        """The same, for a caller that holds a connection already."""
        task = asyncio.current_task()
        assert task
        cancelled_before = task.cancelling()
        self.alarms.set(task.cancel, task.get_loop().time() + CALL_SECONDS)
        try:
            try:
                return await call()
            except (aiohttp.ServerDisconnectedError, aiohttp.ClientOSError):
                # Usually a kept-alive connection that had gone stale.
                return await call()
            finally:
                timed_out = not self.alarms.clear(task.cancel)
                if timed_out:
                    task.uncancel()
        except asyncio.CancelledError:
            if not timed_out or task.cancelling() > cancelled_before:
                raise  # Something other than the alarm has cancelled the task.
            cause = describe(TimeoutError())
        except DISCORD_FAULTS as error:
            cause = describe(error)
        self._faults.report(f"A reply was not shown; no hand is lost. {cause}")
        return None
