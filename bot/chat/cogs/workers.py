"""Threads for computing odds, which would otherwise hold up every click."""

import asyncio
import contextvars
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar, TypeVarTuple

Args = TypeVarTuple("Args")
T = TypeVar("T")


class Worker:
    """One thread, and the work that waits for it."""

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, name)

    async def run(self, function: Callable[[*Args], T], *args: *Args) -> T:
        # The copied context carries the language being spoken.
        call = partial(contextvars.copy_context().run, function, *args)
        return await asyncio.get_running_loop().run_in_executor(self._thread, call)


# There is one for each length of work, so that nothing short waits behind something long.
ONE_HAND, MANY_HANDS, CHARTS = Worker("one-hand"), Worker("many-hands"), Worker("charts")
