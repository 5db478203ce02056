"""Looking back at finished rounds: proofs, reviews and totals."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from bot.errors import Reason, Refusal
from bot.games import puzzle, rounds
from bot.games.context import Caller, Context
from bot.settings import rules_for
from bot.store import DIRECT_MESSAGES, SavedRound, Tally
from rules import Rules, seal
from rules.round import Decision

RECENT_HANDS = 100


class Proof(Struct, frozen=True):
    """What /verify shows: a finished round with its secret, and the caller's next seal."""

    next_seal: str
    asked: int | None = None
    finished: SavedRound | None = None
    names: Sequence[str | None] = ()
    open_seal: str | None = None  # Of the round asked about, if it is still open.


class PlayedRound(Struct, frozen=True):
    """A finished round, from one seat."""

    saved: SavedRound
    seat: int

    def decisions(self) -> Iterator[Decision]:
        return (decision for decision in rounds.replay(self.saved).decisions() if decision.seat == self.seat)


class Stats(Struct, frozen=True):
    """What /stats shows of one player in one server."""

    name: str
    classic: Tally
    casino: Tally
    streak: int
    best: int
    chips: int | None
    rules: Rules  # Of the classic game.
    recent_classic: Sequence[PlayedRound]
    recent_casino: Sequence[PlayedRound]
    puzzle_run: int
    locale: str


async def verify(ctx: Context, caller: Caller, number: int | None = None) -> Proof:
    """The proof of the round with this number, or else of the caller's last."""
    player = await ctx.player(caller)
    ctx.tx.save_player(player)  # A newcomer's next seal is shown, so its secret must be kept.
    next_seal, saved = seal(player.next_secret), await ctx.tx.round(number or player.last_finished)
    if not saved or saved.server != caller.server:
        return Proof(next_seal, number)
    if saved.server == DIRECT_MESSAGES and caller.user not in saved.users:
        return Proof(next_seal, number)
    if saved.result is None:
        return Proof(next_seal, number, open_seal=seal(saved.secret))
    return Proof(next_seal, number, saved, [await ctx.name(saved.server, user) for user in saved.users])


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


async def stats(ctx: Context, caller: Caller, user: int, name: str) -> Stats:
    """Anybody's stats in the caller's server."""
    server = caller.server
    if server == DIRECT_MESSAGES and user != caller.user:
        raise Refusal(Reason.OWN_STATS_ONLY)
    player, settings = await ctx.tx.player(server, user), await ctx.settings(server)
    return Stats(
        name=name,
        classic=await ctx.tx.tally(server, user, casino=False),
        casino=await ctx.tx.tally(server, user, casino=True),
        streak=player.streak if player else 0,
        best=player.best if player else 0,
        chips=player.chips if player and settings.chips else None,
        rules=rules_for(settings, casino=False),
        recent_classic=await _recent(ctx, server, user, casino=False),
        recent_casino=await _recent(ctx, server, user, casino=True),
        # Someone who has never played here keeps their puzzles to themselves.
        puzzle_run=puzzle.current_run(await ctx.tx.students.get(user), ctx.now) if player else 0,
        locale=await ctx.public_locale(server, caller.locale),
    )


async def _recent(ctx: Context, server: int, user: int, casino: bool) -> list[PlayedRound]:
    played = await ctx.tx.last_rounds(server, user, casino, RECENT_HANDS)
    return [PlayedRound(saved, saved.users.index(user)) for saved in played]
