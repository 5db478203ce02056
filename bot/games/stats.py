"""/stats: a player's totals, and their latest rounds."""

from collections.abc import Sequence

from msgspec import Struct

from bot.games import badges, chips, puzzle
from bot.games.advice import PlayedRound, recent_rounds
from bot.games.context import Caller, Context
from bot.store.queries.players import Tally


class Stats(Struct, frozen=True, kw_only=True):
    """What /stats shows of one player in one server."""

    user: int
    name: str
    locale: str
    has_played: bool = False  # In a tournament too, though no total or recent round includes those hands.
    classic: Tally = Tally()
    casino: Tally = Tally()
    recent_classic: Sequence[PlayedRound] = ()
    recent_casino: Sequence[PlayedRound] = ()
    streak: int = 0
    best: int = 0
    chips: int | None = None
    puzzle_run: int = 0
    badges: int = 0
    matches_won: int = 0
    tournaments_won: int = 0


async def stats(ctx: Context, caller: Caller, user: int, name: str) -> Stats:
    """Anybody's stats in the caller's server."""
    caller.check_may_see(user)
    server = caller.server
    player, locale = await ctx.tx.players.get(server, user), await ctx.public_locale(server, caller.locale)
    if player is None:
        # They may have done the puzzle elsewhere, which is none of this server's business.
        return Stats(user=user, name=name, locale=locale)
    return Stats(
        user=user,
        name=name,
        locale=locale,
        has_played=player.last_finished is not None,
        classic=await ctx.tx.players.tally(server, user, casino=False),
        casino=await ctx.tx.players.tally(server, user, casino=True),
        recent_classic=await recent_rounds(ctx, server, user, casino=False),
        recent_casino=await recent_rounds(ctx, server, user, casino=True),
        streak=player.streak,
        best=player.best,
        chips=await chips.balance_if_used(ctx, player) if (await ctx.settings(server)).chips else None,
        puzzle_run=await puzzle.current_run(ctx, server, user),
        badges=badges.badge_count(player),
        matches_won=badges.matches_won(player),
        tournaments_won=await ctx.tx.tournaments.wins(server, user),
    )
