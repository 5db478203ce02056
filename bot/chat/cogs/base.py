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


class Worker:
    """A thread for computing odds, which would otherwise hold up every click."""

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, name)

    async def run(self, function: Callable[[*Args], T], *args: *Args) -> T:
        # The copied context carries the language being spoken.
        call = partial(contextvars.copy_context().run, function, *args)
        return await asyncio.get_running_loop().run_in_executor(self._thread, call)


# One for each length of work, so that nothing short waits behind something long.
ONE_HAND, MANY_HANDS, CHARTS = Worker("one-hand"), Worker("many-hands"), Worker("charts")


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
