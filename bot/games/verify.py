"""/verify: the secret of a finished round, and the seals of those still to come."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from bot.games import rounds
from bot.games.context import Caller, Context
from bot.games.rounds import RoundScene
from bot.store.queries.players import SavedPlayer
from bot.store.queries.rounds import SavedRound
from bot.store.queries.servers import DIRECT_MESSAGES
from bot.store.queries.tournaments import TournamentState
from rules import seal
from rules.view import RoundView

AFTER_EVERY_ROUND = 2**63 - 1
MOST_SUGGESTIONS = 25  # Discord's limit.


class Proof(Struct, frozen=True):
    """What /verify shows: a finished round with its secret, and the seals of the rounds still to end."""

    next_seal: str | None  # None during a ban or a break.
    asked: int | None = None
    finished: SavedRound | None = None
    scene: RoundScene | None = None  # Of the finished round.
    names: Sequence[str | None] = ()  # By seat.
    own_seat: int | None = None  # None if the caller did not play it.
    open_seals: Mapping[int, str] = {}  # By round.


class PastHand(NamedTuple):
    """A finished round to suggest."""

    number: int
    seconds_ago: float
    view: RoundView  # With only its player's own seat.


async def verify(ctx: Context, caller: Caller, number: int | None = None) -> Proof:
    """The proof of the round with this number, or else of the caller's last, with their open ones' seals."""
    player = await ctx.player(caller)
    ctx.tx.players.save(player)  # A newcomer's next seal is shown, so its secret must be kept.
    numbers = [number] if number else [player.last_finished, *await _rounds_in_play(ctx, caller, player)]
    stored = [await ctx.tx.rounds.get(each) for each in numbers]
    found = [saved for saved in stored if saved and await _may_see(ctx, caller, saved)]
    finished = next((saved for saved in found if saved.result and saved.id == numbers[0]), None)
    return Proof(
        next_seal=None if ctx.why_not_start(player) else seal(player.next_secret),
        asked=number,
        finished=finished,
        scene=await rounds.scene(ctx, finished, []) if finished else None,
        own_seat=finished.users.index(caller.user) if finished and caller.user in finished.users else None,
        names=[await ctx.name(caller.server, user) for user in finished.users] if finished else [],
        open_seals={saved.id: seal(saved.secret) for saved in found if not saved.result},
    )


async def past_hands(ctx: Context, caller: Caller, up_to: int | None) -> list[PastHand]:
    """The caller's latest finished rounds here, newest first. `up_to` is the highest number wanted."""
    before, past = up_to + 1 if up_to else AFTER_EVERY_ROUND, []
    for casino in (False, True):
        for saved in await ctx.tx.rounds.before(caller.server, caller.user, casino, before, MOST_SUGGESTIONS):
            if saved.result and saved.ended_at:
                own = RoundView(saved.result.dealer, (saved.result.seats[saved.users.index(caller.user)],))
                past.append(PastHand(saved.id, ctx.now - saved.ended_at, own))
    return sorted(past, key=lambda hand: hand.number, reverse=True)


async def _rounds_in_play(ctx: Context, caller: Caller, player: SavedPlayer) -> list[int | None]:
    """The caller's latest round of each kind, and that of this channel's table. Any may be over."""
    table = await ctx.tx.tables.in_channel(caller.channel)
    tournament = await ctx.tx.tournaments.latest(caller.server)
    entry = await ctx.tx.tournaments.entry(tournament.id, caller.server, caller.user) if tournament else None
    at_table = table.round if table else None
    in_tournament = entry.latest_round if entry else None
    return [player.latest_round, player.last_table_round, at_table, in_tournament]


async def _may_see(ctx: Context, caller: Caller, saved: SavedRound) -> bool:
    if saved.server != caller.server:
        return False
    # A tournament's hands would give a stack away, so until the end only their player sees them.
    tournament = await ctx.tx.tournaments.get(saved.tournament) if saved.tournament else None
    is_secret = saved.server == DIRECT_MESSAGES or (tournament and tournament.state is TournamentState.OPEN)
    return caller.user in saved.users or not is_secret
