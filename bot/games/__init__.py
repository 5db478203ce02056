"""Load, apply, commit: what each command and button does to the game. Knows nothing of Discord.

An action is a function of the `House` and the `Caller`. Run twice for one interaction, it takes effect once.
"""

from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec, TypeVar

from bot.games.house import Caller, House
from bot.settings import Settings
from bot.store import Store

P = ParamSpec("P")
T = TypeVar("T")

__all__ = ["Caller", "Games"]


class Games:
    def __init__(self, store: Store, defaults: Settings, clock: Callable[[], float]) -> None:
        self.store = store
        self.defaults = defaults
        self.clock = clock

    async def run(
        self,
        action: Callable[Concatenate[House, Caller, P], Awaitable[T]],
        caller: Caller,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        return await self.store.transact(
            lambda tx: action(House(tx, self.defaults, self.clock()), caller, *args, **kwargs),
            (caller.server, caller.user),
        )

    async def scrub(self) -> None:
        await self.store.scrub(self.clock())

    async def chore(
        self, action: Callable[Concatenate[House, P], Awaitable[T]], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs an action that nobody called for."""
        return await self.store.transact(
            lambda tx: action(House(tx, self.defaults, self.clock()), *args, **kwargs)
        )
