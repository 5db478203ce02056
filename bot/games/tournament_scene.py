"""What a message may know of a tournament as a whole."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.games import admins, rounds
from bot.games.context import Caller, Context
from bot.games.rounds import RoundScene
from bot.store.queries.boards import TOP, Placed, Standings
from bot.store.queries.tournaments import Entry, Tournament, TournamentState

MOST_NAMED = 8  # The public message names the entrants while they are this few.
MOST_IN_RESULT = 20  # Ties can put more than five in the top five.


class Viewer(NamedTuple):
    """The one player who sees a private message."""

    name: str
    entry: Entry | None
    may_end: bool
    last_hand: RoundScene | None  # Only if it was open at the end, so that they have not seen how it ended.


class TournamentScene(NamedTuple):
    """A tournament, for its messages. Until there is a result, it holds no stack but the viewer's."""

    tournament: Tournament
    is_open: bool
    entered: int
    done: int
    entrants: Sequence[tuple[str, bool]]  # Each name, and whether they are done. Empty if they are many.
    top: Sequence[Placed]
    more: int  # How many others share the last place in `top`.
    viewer: Viewer | None
    ended_by: str | None  # The name of whoever ended it early, if we know it.
    locale: str

    @property
    def winners(self) -> list[int]:
        """The users in `top` who came first."""
        return [row.user for row in self.top if row.place == 1]


async def scene(ctx: Context, tournament: Tournament, caller: Caller | None = None) -> TournamentScene:
    """The tournament as it stands, for everyone to see, or with a `caller`, for them alone."""
    queries, number, server = ctx.tx.tournaments, tournament.id, tournament.server
    entered, done = await queries.counts(number)
    is_open, has_result = tournament.is_open(ctx.now), tournament.state is TournamentState.ENDED
    if tournament.is_under_way:
        ctx.note_tournament(tournament)
    result = await queries.standings(number, TOP, MOST_IN_RESULT) if has_result else Standings([])
    return TournamentScene(
        tournament=tournament,
        is_open=is_open,
        entered=entered,
        done=done,
        entrants=await queries.entrants(number, MOST_NAMED) if is_open and entered <= MOST_NAMED else [],
        top=result.top,
        more=result.more,
        viewer=await _viewer(ctx, tournament, caller) if caller else None,
        ended_by=await ctx.name(server, tournament.ended_by),
        locale=await ctx.public_locale(server, tournament.locale),
    )


async def _viewer(ctx: Context, tournament: Tournament, caller: Caller) -> Viewer:
    entry = await ctx.tx.tournaments.entry(tournament.id, caller.server, caller.user)
    saved = await ctx.tx.rounds.get(entry.latest_round) if entry and entry.cut_short else None
    last_hand = await rounds.scene(ctx, saved, [await ctx.player(caller)]) if saved else None
    return Viewer(caller.name, entry, await admins.may_end_early(ctx, caller, tournament), last_hand)
