"""Load, apply, commit: what each command and button does to the game. Knows neither Discord nor English.

An *action* is a function of a `Context` and a `Caller`, whose result a message shows. Discord may deliver an
interaction twice, so an action that is run again for the same caller changes nothing and has the same result.
"""

import math
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import TypeVar, TypeVarTuple

from bot.games.clock import Clock
from bot.games.context import Caller, Context
from bot.settings import Settings
from bot.store import DatabaseUnavailable, Scope, Store, Transaction
from bot.store.queries.tables import Table
from bot.store.queries.tournaments import Tournament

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
        self.database_failures = 0  # Since the start.
        self.open_tables: dict[int, int] = {}  # For /metrics: each open table's server, by its number.
        # Called after a commit with each table that the action saw or changed, and whether it is closed.
        self.on_table: Callable[[Table, bool], None] = lambda table, closed: None
        self.on_tournament: Callable[[Tournament], None] = lambda tournament: None

    async def run(
        self,
        action: Callable[[Context, Caller, *Args], Awaitable[T]],
        caller: Caller,
        *args: *Args,
        everywhere: bool = False,
        start_by: float = math.inf,
    ) -> T:
        """Returns once the action is on disk. `everywhere` is for one that changes other servers' rows."""

        async def for_caller(ctx: Context) -> T:
            await ctx.note_name(caller)
            return await action(ctx, caller, *args)

        scope = Scope(caller.server, caller.user, everywhere, caller.channel, caller.interaction)
        return await self._transact(for_caller, scope, lambda: caller.at, start_by)

    async def run_without_caller(
        self,
        action: Callable[[Context, *Args], Awaitable[T]],
        *args: *Args,
        server: int | None = None,
        everywhere: bool = False,
    ) -> T:
        """Runs an action that no interaction asked for, such as a timeout in this `server`."""
        scope = Scope(server, everything=everywhere)
        return await self._transact(lambda ctx: action(ctx, *args), scope, self.clock.now, math.inf)

    async def _transact(
        self,
        action: Callable[[Context], Awaitable[T]],
        scope: Scope,
        now: Callable[[], float],
        start_by: float,
    ) -> T:
        attempts: list[Context] = []

        async def attempt(tx: Transaction) -> T:
            attempts.append(ctx := Context(tx, self.defaults, now()))
            result = await action(ctx)
            for earlier in attempts[:-1]:
                await _note_tables_again(ctx, earlier)
            return result

        try:
            result = await self.store.transact(attempt, scope, start_by)
        except DatabaseUnavailable:
            self.database_failures += 1
            raise
        self._tell_of(attempts[-1])
        return result

    def _tell_of(self, committed: Context) -> None:
        for game in committed.hands_played:
            self.hands_played[game] += 1
        for table, closed in committed.tables.values():
            if closed:
                self.open_tables.pop(table.id, None)
            else:
                self.open_tables[table.id] = table.server
            self.on_table(table, closed)
        for tournament in committed.tournaments.values():
            self.on_tournament(tournament)


async def _note_tables_again(ctx: Context, earlier: Context) -> None:
    """Re-reads the tables that an earlier attempt noted, because we cannot tell whether it was committed."""
    for number, (table, closed) in earlier.tables.items():
        if stored := await ctx.tx.tables.get(number):
            ctx.note_table(stored)
        elif closed:
            ctx.tables.setdefault(number, (table, closed))
