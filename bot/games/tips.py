"""Now and then, a finished hand names one other command to try."""

from enum import StrEnum

from bot.games.chips import balance, refill
from bot.games.context import Caller, ChatKind, Context
from bot.store.queries.players import SavedPlayer
from bot.store.queries.servers import DIRECT_MESSAGES

HANDS_WITH_GOAL = 3  # A newcomer's first hands say what the goal is, and have no tip.
EARLY_TIPS, EARLY_GAP, LATER_GAP = 3, 3, 10  # The gaps are in hands.


class Tip(StrEnum):
    """In the order in which players meet them."""

    HIGHSCORES = "highscores"
    PUZZLE = "puzzle"
    TABLE = "table"
    HELP = "help"
    BET = "bet"
    DAILY = "daily"
    PRACTICE = "practice"
    STATS = "stats"
    VERIFY = "verify"


async def choose(ctx: Context, caller: Caller, player: SavedPlayer) -> None:
    """Gives the hand that the player has just finished a tip, if one is due. The caller saves the player."""
    met = player.tips.split()
    gap = EARLY_GAP if len(met) < EARLY_TIPS else LATER_GAP
    is_due = player.hands_dealt > HANDS_WITH_GOAL and player.hands_dealt >= player.tip_hand + gap
    if not is_due or ctx.why_not_start(player):
        return
    for tip in Tip:
        if tip in met:
            continue
        if await _has_used(ctx, player, tip):
            # Noted at the front, since `latest` reads the end. The database is then never asked again.
            met.insert(0, tip)
            player.tips = " ".join(met)
        elif await _works_here(ctx, caller, player, tip):
            player.tips, player.tip_hand = " ".join([*met, tip]), player.hands_dealt
            return


def latest(player: SavedPlayer) -> Tip | None:
    """The tip that belongs to the player's latest hand, if it has one."""
    return Tip(player.tips.split()[-1]) if player.tips and player.tip_hand == player.hands_dealt else None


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
