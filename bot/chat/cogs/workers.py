"""Threads for odds, pictures and data files, which would otherwise hold up every click."""

import asyncio
import contextvars
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import TypeVar, TypeVarTuple

from bot.chat.replies.request import Request
from bot.errors import Reason, Refusal

Args = TypeVarTuple("Args")
T = TypeVar("T")

MOST_FOR_ONE_MEMBER = 2


class Worker:
    """One thread, and a queue for it that is bounded for each member and in all."""

    def __init__(self, name: str, most_waiting: int) -> None:
        self._thread = ThreadPoolExecutor(1, name)
        self._most_waiting = most_waiting
        self._waiting: list[Request] = []

    @contextmanager
    def queueing(self, request: Request) -> Iterator[None]:
        """Holds the request's place in the queue, or refuses it. Use it to refuse before a costly read."""
        if request in self._waiting:
            yield
            return
        if sum(other.caller.user == request.caller.user for other in self._waiting) >= MOST_FOR_ONE_MEMBER:
            raise Refusal(Reason.STILL_WORKING)
        if len(self._waiting) >= self._most_waiting:
            raise Refusal(Reason.TOO_MANY_WAITING)
        self._waiting.append(request)
        try:
            yield
        finally:
            self._waiting.remove(request)

    async def run(self, request: Request, function: Callable[[*Args], T], *args: *Args) -> T:
        """Calls the function on the thread, in the request's language, or refuses if too much is waiting."""
        with self.queueing(request):
            call = partial(contextvars.copy_context().run, function, *args)
            return await asyncio.get_running_loop().run_in_executor(self._thread, call)


# Each length of work has its own worker, so that a hint never waits behind a chart. A waiting request holds
# one of the 256 connections for first answers, so the queues together are short enough to leave 96 free.
ONE_HAND, MANY_HANDS, CHARTS = Worker("one-hand", 128), Worker("many-hands", 16), Worker("charts", 8)
DATA_FILES = Worker("data-files", 8)
