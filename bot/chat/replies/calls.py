"""Calls to Discord: how many run at once, how long they may take, and what a failure means."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import aiohttp
import discord

from bot.faults import FaultLog

T = TypeVar("T")

# Each connection costs memory and a file descriptor, so each kind of call has a limited share.
FIRST_ANSWER_CONNECTIONS = 256  # For an interaction's first answer, which Discord wants within 3 s.
OTHER_CONNECTIONS = 64  # For its later edits and follow-ups.
POST_CONNECTIONS = 32  # For posts, and all other calls that are made with the bot's token.
# discord.py would retry a failing call for 25 s, long after its interaction has died.
CALL_SECONDS = 8.0
DISCORD_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)  # TimeoutError is an OSError.
TOO_LATE, ANSWERED_ALREADY = 10062, 40060  # Two of Discord's error codes.


def describe(error: Exception) -> str:
    """The cause, for the log. The error's own text may hold a URL with a token in it."""
    if isinstance(error, discord.HTTPException):
        meaning = {TOO_LATE: " (the answer came too late)", ANSWERED_ALREADY: " (it had an answer already)"}
        return f"Discord answered {error.status}, code {error.code}{meaning.get(error.code, '')}."
    if isinstance(error, TimeoutError):
        return "Discord kept failing (5xx or 429), or did not answer."
    return f"The connection to Discord failed ({type(error).__name__})."


class BotTokenCalls:
    """Makes calls with the bot's own token, a few at a time, and never cancels one that has started.

    During a global rate limit, discord.py holds back all such calls until the one that met the limit has
    waited it out. If that one were cancelled, the others would be held back for ever.
    """

    def __init__(self) -> None:
        self._connections = asyncio.Semaphore(POST_CONNECTIONS)
        self._under_way: set[asyncio.Task[Any]] = set()

    async def __call__(self, call: Callable[[], Awaitable[T]], *, patient: bool = False) -> T:
        """Returns the call's result, or raises one of `DISCORD_FAULTS`.

        A timeout or a cancellation ends only our waiting, so the call may still take effect afterwards.
        A `patient` caller has no timeout, and so learns what became of its call. Posts need that.
        """
        async with asyncio.timeout(None if patient else CALL_SECONDS):
            await self._connections.acquire()
            task = asyncio.create_task(_on_a_live_connection(call))
            self._under_way.add(task)
            task.add_done_callback(self._call_ended)
            await asyncio.wait([task])  # Unlike `await task`, this passes no cancellation on.
        return task.result()

    def abandon(self) -> None:
        """Cancels the calls under way. This is safe only once their client will make no more."""
        for task in self._under_way:
            task.cancel()

    def _call_ended(self, task: asyncio.Task[Any]) -> None:
        self._under_way.remove(task)
        self._connections.release()
        if not task.cancelled():
            task.exception()  # Or asyncio would log the error of a call that nobody waits for any more.


class DiscordCalls:
    """Shares the HTTP connections out, so that other calls never delay an interaction's first answer."""

    def __init__(self, faults: FaultLog) -> None:
        self.first_answers = asyncio.Semaphore(FIRST_ANSWER_CONNECTIONS)
        self._others = asyncio.Semaphore(OTHER_CONNECTIONS)
        self.with_bot_token = BotTokenCalls()
        self._faults = faults

    async def make(self, call: Callable[[], Awaitable[T]]) -> T | None:
        """Makes a call with an interaction's token, once a connection is free. None if it failed."""
        async with self._others:
            return await self.make_now(call)

    async def make_now(self, call: Callable[[], Awaitable[T]]) -> T | None:
        """Like `make`, for a caller who has acquired one of `first_answers`."""
        try:
            async with asyncio.timeout(CALL_SECONDS):
                return await _on_a_live_connection(call)
        except DISCORD_FAULTS as error:
            self._faults.report(f"A reply was not shown; no hand is lost. {describe(error)}")
            return None


async def _on_a_live_connection(call: Callable[[], Awaitable[T]]) -> T:
    """Makes the call, and once more if its connection broke. Usually an idle one had gone stale."""
    try:
        return await call()
    except (aiohttp.ServerDisconnectedError, aiohttp.ClientOSError):
        return await call()
