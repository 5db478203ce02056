"""Review: a finished round, as one of its players saw it. Hint is in `clicks.py`, beside the moves."""

from collections.abc import Iterator

from msgspec import Struct

from bot.errors import Reason, Refusal
from bot.games import rounds
from bot.games.context import Caller, Context
from bot.store import SavedRound
from rules.round import Decision


class PlayedRound(Struct, frozen=True):
    """A finished round, from one seat."""

    saved: SavedRound
    seat: int

    def decisions(self) -> Iterator[Decision]:
        return (decision for decision in rounds.replay(self.saved).decisions() if decision.seat == self.seat)


async def review(ctx: Context, caller: Caller, number: int) -> PlayedRound:
    """The caller's seat in a finished round."""
    saved = await ctx.clicked_round(caller, number)
    if saved is None:
        raise Refusal(Reason.HAND_DELETED)
    if caller.user not in saved.users:
        raise Refusal(Reason.NOT_YOURS_TO_REVIEW)
    if saved.result is None:
        raise Refusal(Reason.HAND_NOT_OVER)
    return PlayedRound(saved, saved.users.index(caller.user))
