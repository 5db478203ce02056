"""Review: a finished round, as one of its players saw it. Hint is in `clicks.py`, beside the moves."""

from msgspec import Struct

from bot.errors import Reason, Refusal
from bot.games import rounds
from bot.games.context import Caller, Context
from bot.store.queries.rounds import SavedRound
from rules.advice import Judgement, judge

RECENT_HANDS = 100


class PlayedRound(Struct, frozen=True):
    """A finished round, from one seat."""

    saved: SavedRound
    seat: int

    def judged(self) -> list[Judgement]:
        """The seat's moves. It computes odds, so call it off the event loop."""
        decisions = rounds.replay(self.saved).decisions()
        return [judge(position, move) for seat, position, move in decisions if seat == self.seat]


async def recent_rounds(ctx: Context, server: int, user: int, casino: bool) -> list[PlayedRound]:
    """The user's latest rounds of one game, in the order in which they ended."""
    played = await ctx.tx.rounds.latest(server, user, casino, RECENT_HANDS)
    played.sort(key=lambda saved: saved.ended_at or 0)
    return [PlayedRound(saved, saved.users.index(user)) for saved in played]


async def review(ctx: Context, caller: Caller, number: int) -> PlayedRound:
    """The caller's seat in a finished round."""
    saved = await ctx.round_or_refusal(caller, number)
    if caller.user not in saved.users:
        raise Refusal(Reason.NOT_YOURS_TO_REVIEW)
    if saved.result is None:
        raise Refusal(Reason.HAND_NOT_OVER)
    return PlayedRound(saved, saved.users.index(caller.user))
