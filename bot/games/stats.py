"""/stats: a player's totals, and their latest rounds."""

from collections.abc import Sequence

from msgspec import Struct

from bot.errors import Reason, Refusal
from bot.games import puzzle
from bot.games.advice import PlayedRound, recent_rounds
from bot.games.context import Caller, Context
from bot.settings import rules_for
from bot.store.queries.players import Tally
from bot.store.queries.servers import DIRECT_MESSAGES
from rules import Rules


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
    tournaments_won: int = 0


async def stats(ctx: Context, caller: Caller, user: int, name: str) -> Stats:
    """Anybody's stats in the caller's server."""
    server = caller.server
    if server == DIRECT_MESSAGES and user != caller.user:
        raise Refusal(Reason.OWN_STATS_ONLY)
    player, settings = await ctx.tx.players.get(server, user), await ctx.settings(server)
    return Stats(
        name=name,
        classic=await ctx.tx.players.tally(server, user, casino=False),
        casino=await ctx.tx.players.tally(server, user, casino=True),
        streak=player.streak if player else 0,
        best=player.best if player else 0,
        chips=player.chips if player and settings.chips else None,
        rules=rules_for(settings, casino=False),
        recent_classic=await recent_rounds(ctx, server, user, casino=False),
        recent_casino=await recent_rounds(ctx, server, user, casino=True),
        # Someone who has never played here keeps their puzzles to themselves.
        puzzle_run=await puzzle.current_run(ctx, server, user) if player else 0,
        locale=await ctx.public_locale(server, caller.locale),
        tournaments_won=await ctx.tx.tournaments.wins(server, user),
    )
