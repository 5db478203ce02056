"""What the cogs share."""

import asyncio
import contextvars
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from functools import partial, wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar, TypeVarTuple

import discord
from discord.ext import commands

from bot.chat.request import Request

if TYPE_CHECKING:
    from bot.chat.client import BlackjackBot

Args = TypeVarTuple("Args")
P = ParamSpec("P")
T = TypeVar("T")

# Odds run off the event loop. Long work has a thread of its own, so that no hint waits behind it.
_SHORT_WORK = ThreadPoolExecutor(1, "odds")
_LONG_WORK = ThreadPoolExecutor(1, "many-odds")


class Cog(commands.Cog):
    def __init__(self, bot: "BlackjackBot") -> None:
        self.bot = bot


C = TypeVar("C", bound=Cog)


def answered(
    *, privately: bool
) -> Callable[
    [Callable[Concatenate[C, Request, P], Awaitable[None]]],
    Callable[Concatenate[C, discord.Interaction, P], Coroutine[Any, Any, None]],
]:
    """Makes a command's method take a `Request`. Say whether its reply is usually private."""

    def decorate(
        handler: Callable[Concatenate[C, Request, P], Awaitable[None]],
    ) -> Callable[Concatenate[C, discord.Interaction, P], Coroutine[Any, Any, None]]:
        @wraps(handler)
        async def callback(
            cog: C, interaction: discord.Interaction, /, *args: P.args, **kwargs: P.kwargs
        ) -> None:
            await cog.bot.responder.answer(interaction, privately, partial(handler, cog), *args, **kwargs)

        return callback

    return decorate


async def with_odds(function: Callable[[*Args], T], *args: *Args) -> T:
    """Calls a function that computes the odds of a hand or two, off the event loop."""
    return await _in_thread(_SHORT_WORK, partial(function, *args))


async def with_many_odds(function: Callable[[*Args], T], *args: *Args) -> T:
    """The same, for a function that may take seconds."""
    return await _in_thread(_LONG_WORK, partial(function, *args))


async def _in_thread(thread: ThreadPoolExecutor, call: Callable[[], T]) -> T:
    # The copied context carries the language being spoken.
    return await asyncio.get_running_loop().run_in_executor(thread, contextvars.copy_context().run, call)
