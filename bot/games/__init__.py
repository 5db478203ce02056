"""Load, apply, commit: what each command and button does to the game. Knows neither Discord nor English.

An *action* is a function of a `Context` and a `Caller` that returns facts. Discord may deliver an interaction
twice, so an action that is run again for the same caller changes nothing and returns the same facts.
"""

import math
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar, TypeVarTuple

from bot.games.clock import Clock
from bot.games.context import Caller, Context
from bot.settings import Settings
from bot.store import Scope, Store, Transaction

Args = TypeVarTuple("Args")
T = TypeVar("T")

__all__ = ["Caller", "Clock", "Context", "Games"]


class Games:
    """Runs actions against the store."""

    def __init__(self, store: Store, defaults: Settings, clock: Clock) -> None:
        self.store = store
        self.defaults = defaults
        self.clock = clock
        self.hands_played: Counter[str] = Counter()  # Since the start, by game.

    async def run(
        self,
        action: Callable[[Context, Caller, *Args], Awaitable[T]],
        caller: Caller,
        *args: *Args,
        everywhere: bool = False,
        start_by: float = math.inf,
    ) -> T:
        """Returns once the action is on disk. `everywhere` is for one that changes other servers' rows."""
        scope = Scope(caller.server, caller.user, everywhere)
        ctx, facts = await self.store.transact(partial(self._apply, action, caller, args), scope, start_by)
        self._committed(ctx)
        return facts

    async def run_job(
        self, job: Callable[[Context, *Args], Awaitable[T]], *args: *Args, server: int | None = None
    ) -> T:
        """Runs work that no interaction asked for, such as a timeout in this `server`."""
        ctx, facts = await self.store.transact(partial(self._apply_job, job, args), Scope(server))
        self._committed(ctx)
        return facts

    async def open_tables(self) -> int:
        return await self.store.transact(lambda tx: tx.tables.count())

    async def _apply(
        self,
        action: Callable[[Context, Caller, *Args], Awaitable[T]],
        caller: Caller,
        args: tuple[*Args],
        tx: Transaction,
    ) -> tuple[Context, T]:
        ctx = Context(tx, self.defaults, caller.at)
        await ctx.note_name(caller)
        return ctx, await action(ctx, caller, *args)

    async def _apply_job(
        self, job: Callable[[Context, *Args], Awaitable[T]], args: tuple[*Args], tx: Transaction
    ) -> tuple[Context, T]:
        ctx = Context(tx, self.defaults, self.clock.now())
        return ctx, await job(ctx, *args)

    def _committed(self, ctx: Context) -> None:
        for game in ctx.hands_played:
            self.hands_played[game] += 1
