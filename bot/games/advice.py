"""What Review and /chart start from. Hint is in `clicks.py`, beside the moves."""

from msgspec import Struct

from bot.errors import Reason, Refusal
from bot.games import rounds, screens
from bot.games.context import Caller, Context
from bot.games.screens import Screen
from bot.settings import rules_for
from bot.store.queries.rounds import SavedRound
from rules import Rules, SeatView
from rules.advice import Judgement, judge

RECENT_HANDS = 100


class PlayedRound(Struct, frozen=True):
    """A finished round, from one seat."""

    saved: SavedRound
    seat: int

    @property
    def bet(self) -> int:
        return self.saved.bets[self.seat]

    @property
    def end(self) -> SeatView:
        """The seat's hands and chips, as the round ended."""
        assert self.saved.result
        return self.saved.result.seats[self.seat]

    @property
    def counts_for_luck(self) -> bool:
        """False for a casino round played without a bet, because luck in that game is measured in chips."""
        return self.bet > 0 or not self.saved.casino

    def judged(self) -> list[Judgement]:
        """The moves that the seat's player chose. It computes odds, so call it off the event loop."""
        return self._judged(idle=False)

    def judged_while_away(self) -> list[Judgement]:
        """The moves that the bot made for them, after they had left or run out of time."""
        return self._judged(idle=True) if self.saved.idle_moves else []

    def _judged(self, idle: bool) -> list[Judgement]:
        return [
            judge(position, move)
            for index, (seat, position, move) in enumerate(rounds.replay(self.saved).decisions())
            if seat == self.seat and (index in self.saved.idle_moves) == idle
        ]


async def recent_rounds(ctx: Context, server: int, user: int, casino: bool) -> list[PlayedRound]:
    """The user's latest rounds of one game, in the order in which they ended. Cancelled ones are left out."""
    latest = await ctx.tx.rounds.latest(server, user, casino, RECENT_HANDS)
    played = [saved for saved in latest if saved.result and not saved.result.cancelled]
    played.sort(key=lambda saved: saved.ended_at or 0)
    return [PlayedRound(saved, saved.users.index(user)) for saved in played]


async def review(ctx: Context, caller: Caller, number: int) -> tuple[PlayedRound, str]:
    """The caller's seat in a finished round, and the language of that round's buttons."""
    saved = await ctx.round_or_refusal(caller, number)
    if caller.user not in saved.users:
        raise Refusal(Reason.NOT_YOURS_TO_REVIEW)
    if saved.result is None:
        raise Refusal(Reason.HAND_NOT_OVER)
    return PlayedRound(saved, saved.users.index(caller.user)), await screens.locale_of_round(
        ctx, caller, saved
    )


async def plays_casino(ctx: Context, caller: Caller) -> bool:
    """Whether the caller has bet here, and still may. Anybody else is first shown the classic game."""
    return (await ctx.settings(caller.server)).chips and (await ctx.player(caller)).last_bet > 0


async def chart_rules(ctx: Context, caller: Caller, casino: bool | None) -> tuple[Rules, str]:
    """The rules to chart, and the language of the move buttons. With None, the caller's usual game."""
    if casino is None:
        casino = await plays_casino(ctx, caller)
    rules = rules_for(await ctx.settings(caller.server), casino)
    return rules, await screens.locale_of(ctx, caller, Screen.SOLO_HAND)
