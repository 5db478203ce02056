"""Luck: the rounds whose result is split into the dealer's edge, mistakes and luck."""

from collections.abc import Sequence
from itertools import accumulate

from msgspec import Struct

from bot.games.advice import PlayedRound, recent_rounds
from bot.games.context import Caller, Context
from rules.luck import Account, account_of


class LuckScene(Struct, frozen=True):
    """One player's latest rounds of each game."""

    name: str | None  # None if they have been forgotten.
    is_own: bool
    classic: Sequence[PlayedRound]
    casino: Sequence[PlayedRound]


async def luck(ctx: Context, caller: Caller, user: int) -> LuckScene:
    """Anybody's latest rounds in the caller's server."""
    caller.check_may_see(user)
    return LuckScene(
        name=await ctx.name(caller.server, user),
        is_own=user == caller.user,
        classic=await recent_rounds(ctx, caller.server, user, casino=False),
        casino=await recent_rounds(ctx, caller.server, user, casino=True),
    )


def running_accounts(rounds: Sequence[PlayedRound]) -> list[Account]:
    """The account before the first round, and after each that counts. Call it off the event loop."""
    each = (
        account_of(played.saved.rules, played.bet, played.end, played.judged() + played.judged_while_away())
        for played in rounds
        if played.counts_for_luck
    )
    return list(accumulate(each, initial=Account()))
