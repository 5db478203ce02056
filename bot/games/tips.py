"""Now and then, a finished hand names one other command to try."""

from enum import StrEnum

from bot.games.chips import balance, refill
from bot.games.context import Caller, ChatKind, Context
from bot.store.queries.players import SavedPlayer
from bot.store.queries.servers import DIRECT_MESSAGES

HANDS_WITH_GOAL = 3  # A newcomer's first hands say what the goal is, so the tour starts after them.
EARLY_TIPS, EARLY_GAP, LATER_GAP = 3, 3, 10  # The first tips come 3 hands apart, and later ones 10.


class Tip(StrEnum):
    """A command to try."""

    SETUP = "setup"
    WEEKLY_TOURNAMENT = "weekly_tournament"
    HIGHSCORES = "highscores"
    PUZZLE = "puzzle"
    TABLE = "table"
    HELP = "help"
    BET = "bet"
    DAILY = "daily"
    PRACTICE = "practice"
    STATS = "stats"
    VERIFY = "verify"


# These come once each, in this order and some hands apart. The others come as soon as they apply.
TOUR = [tip for tip in Tip if tip not in (Tip.SETUP, Tip.WEEKLY_TOURNAMENT)]


async def choose(ctx: Context, caller: Caller, player: SavedPlayer) -> None:
    """Gives the hand that the player has just finished a tip, if one is due. The caller saves the player."""
    if ctx.why_not_start(player):
        return
    server, met = await ctx.tx.servers.get(player.server), player.tips.split()
    if (
        caller.manages_server
        and caller.chat is ChatKind.SERVER
        and not server.posts_on
        and Tip.SETUP not in met
    ):
        _give(player, Tip.SETUP)
    elif ctx.now < server.weekly_ends_at and player.known_weekly_end != server.weekly_ends_at:
        player.known_weekly_end = server.weekly_ends_at
        _give(player, Tip.WEEKLY_TOURNAMENT)
    else:
        await _go_on_with_tour(ctx, caller, player, met)


def latest(player: SavedPlayer) -> Tip | None:
    """The tip that belongs to the player's latest hand, if it has one."""
    return Tip(player.tips.split()[-1]) if player.tips and player.tip_hand == player.hands_dealt else None


async def _go_on_with_tour(ctx: Context, caller: Caller, player: SavedPlayer, met: list[str]) -> None:
    gap = EARLY_GAP if sum(tip in met for tip in TOUR) < EARLY_TIPS else LATER_GAP
    if player.hands_dealt <= HANDS_WITH_GOAL or player.hands_dealt < player.tip_hand + gap:
        return
    for tip in TOUR:
        if tip in met:
            continue
        if await _has_used(ctx, player, tip):
            # Noting it saves the query next time. It goes first, since `latest` would show the last one.
            met.insert(0, tip)
            player.tips = " ".join(met)
        elif await _works_here(ctx, caller, player, tip):
            _give(player, tip)
            return


def _give(player: SavedPlayer, tip: Tip) -> None:
    earlier = [other for other in player.tips.split() if other != tip]
    player.tips, player.tip_hand = " ".join([*earlier, tip]), player.hands_dealt


async def _has_used(ctx: Context, player: SavedPlayer, tip: Tip) -> bool:
    """Whether the player has already found the tip's command, as far as we know."""
    match tip:
        case Tip.PUZZLE:
            return bool(await ctx.tx.puzzle.tries(player.user))
        case Tip.TABLE:
            return bool(player.last_table_round)
        case Tip.BET:
            return bool(player.last_bet)
        case Tip.DAILY:
            return bool(player.daily_day)
        case Tip.PRACTICE:
            return bool((await ctx.tx.practice.get(player.user)).question)
    return False


async def _works_here(ctx: Context, caller: Caller, player: SavedPlayer, tip: Tip) -> bool:
    settings = await ctx.settings(caller.server)
    match tip:
        case Tip.HIGHSCORES:
            return caller.server != DIRECT_MESSAGES
        case Tip.TABLE:
            return caller.chat is ChatKind.SERVER
        case Tip.BET:
            chips = settings.starting_chips if player.chips is None else player.chips
            return settings.chips and chips >= settings.min_bet and await balance(ctx, player) == chips
        case Tip.DAILY:
            more = await refill(ctx, player) if settings.chips else None
            return bool(more and more.due)
    return True
