"""/verify: the secret of a finished round, and the seals of those still to come."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from bot.games.context import Caller, Context
from bot.store.queries.players import SavedPlayer
from bot.store.queries.rounds import SavedRound
from bot.store.queries.servers import DIRECT_MESSAGES
from bot.store.queries.tournaments import TournamentState
from rules import seal


class Proof(Struct, frozen=True):
    """What /verify shows: a finished round with its secret, and the seals of the rounds still to end."""

    next_seal: str
    asked: int | None = None
    finished: SavedRound | None = None
    names: Sequence[str | None] = ()
    open_seals: Mapping[int, str] = {}  # By round.


async def verify(ctx: Context, caller: Caller, number: int | None = None) -> Proof:
    """The proof of the round with this number. With none, of the caller's last, beside their open ones."""
    player = await ctx.player(caller)
    ctx.tx.players.save(player)  # A newcomer's next seal is shown, so its secret must be kept.
    numbers = [number] if number else [player.last_finished, *await _rounds_in_play(ctx, caller, player)]
    stored = [await ctx.tx.rounds.get(each) for each in numbers]
    found = [saved for saved in stored if saved and await _may_see(ctx, caller, saved)]
    finished = next((saved for saved in found if saved.result and saved.id == numbers[0]), None)
    return Proof(
        next_seal=seal(player.next_secret),
        asked=number,
        finished=finished,
        names=[await ctx.name(caller.server, user) for user in finished.users] if finished else [],
        open_seals={saved.id: seal(saved.secret) for saved in found if not saved.result},
    )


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
