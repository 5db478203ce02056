"""Load, apply, commit: what each command and button does to the game. Knows neither Discord nor English.

An *action* is a function of a `Context` and a `Caller` that returns facts. Discord may deliver an interaction
twice, so an action that is run again for the same caller changes nothing and returns the same facts.
"""

import math
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar, TypeVarTuple

from bot.games.clock import Clock
from bot.games.context import Caller, Context
from bot.settings import Settings
from bot.store import DatabaseUnavailable, Scope, Store, Transaction
from bot.store.records import Table, Tournament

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
        self.open_tables: dict[int, int] = {}  # The server of each that committed work last saw open.
        # Told of each table that committed work saw or changed, and whether it is closed.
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
        work = _Work(self, action, caller, args)
        scope = Scope(caller.server, caller.user, everywhere, caller.channel, caller.interaction)
        return await self._transact(work, scope, start_by)

    async def run_without_caller(
        self, action: Callable[[Context, *Args], Awaitable[T]], *args: *Args, server: int | None = None
    ) -> T:
        """Runs an action that no interaction asked for, such as a timeout in this `server`."""
        return await self._transact(_Work(self, action, None, args), Scope(server), math.inf)

    async def _transact(self, work: "_Work[T]", scope: Scope, start_by: float) -> T:
        try:
            facts = await self.store.transact(work.apply, scope, start_by)
        except DatabaseUnavailable:
            self.database_failures += 1
            raise
        for game in work.hands_played:
            self.hands_played[game] += 1
        for table, closed in work.tables.values():
            if closed:
                self.open_tables.pop(table.id, None)
            else:
                self.open_tables[table.id] = table.server
            self.on_table(table, closed)
        for tournament in work.tournaments.values():
            self.on_tournament(tournament)
        return facts


class _Work(Generic[T]):
    """An action with its arguments, waiting for its turn in the store."""

    def __init__(
        self,
        games: Games,
        action: Callable[..., Awaitable[T]],
        caller: Caller | None,
        args: tuple[object, ...],
    ) -> None:
        self._games, self._action, self._caller, self._args = games, action, caller, args
        self.tables: dict[int, tuple[Table, bool]] = {}  # As the latest attempt left them.
        self._tables_before: dict[int, tuple[Table, bool]] = {}  # As earlier attempts did.
        self.tournaments: dict[int, Tournament] = {}
        self.hands_played: list[str] = []

    async def apply(self, tx: Transaction) -> T:
        games, caller = self._games, self._caller
        self._tables_before |= self.tables
        self.tables = {}
        ctx = Context(tx, games.defaults, caller.at if caller else games.clock.now(), self.tables)
        self.tournaments, self.hands_played = ctx.tournaments, ctx.hands_played
        if caller is None:
            facts = await self._action(ctx, *self._args)
        else:
            await ctx.note_name(caller)
            facts = await self._action(ctx, caller, *self._args)
        # An earlier attempt was rolled back, or was committed and its answer lost. The database knows which.
        for number, (table, closed) in self._tables_before.items():
            if stored := await tx.tables.get(number):
                ctx.note_table(stored)
            elif closed:
                self.tables.setdefault(number, (table, closed))
        return facts
