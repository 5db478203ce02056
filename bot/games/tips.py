"""Now and then, a finished hand names one other command to try."""

from enum import StrEnum

from bot.games.chips import balance, refill
from bot.games.context import Caller, ChatKind, Context
from bot.store.records import DIRECT_MESSAGES, SavedPlayer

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
    if player.banned or player.hands_dealt <= HANDS_WITH_GOAL or player.hands_dealt < player.tip_hand + gap:
        return
    for tip in Tip:
        if tip not in met and await _is_news(ctx, caller, player, tip):
            player.tips, player.tip_hand = " ".join([*met, tip]), player.hands_dealt
            return


def latest(player: SavedPlayer) -> Tip | None:
    """The tip that belongs to the player's latest hand, if it has one."""
    return Tip(player.tips.split()[-1]) if player.tips and player.tip_hand == player.hands_dealt else None


async def _is_news(ctx: Context, caller: Caller, player: SavedPlayer, tip: Tip) -> bool:
    """Whether the tip's command works here, and the player has not used it as far as we know."""
    settings = await ctx.settings(caller.server)
    match tip:
        case Tip.HIGHSCORES:
            return caller.server != DIRECT_MESSAGES
        case Tip.PUZZLE:
            return not await ctx.tx.puzzle.tries(caller.user)
        case Tip.TABLE:
            return caller.chat is ChatKind.SERVER and not player.last_table_round
        case Tip.BET:
            chips = await balance(ctx, player)
            return settings.chips and not player.last_bet and chips >= settings.min_bet
        case Tip.DAILY:
            more = await refill(ctx, player) if settings.chips and not player.daily_day else None
            return bool(more and more.due)
        case Tip.PRACTICE:
            return not (await ctx.tx.practice.get(caller.user)).question
    return True
