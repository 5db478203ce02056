"""The tip under a finished hand."""

from bot.chat.language.words import N_, _
from bot.chat.layout.parts import small
from bot.games.tips import Tip

_TIPS = {
    Tip.SETUP: N_("You are an admin here. Have the game run by itself: `/manage setup`"),
    Tip.WEEKLY_TOURNAMENT: N_("This week's tournament is open: `/tournament`"),
    Tip.HIGHSCORES: N_("See who has the longest streak: `/highscores`"),
    Tip.PUZZLE: N_("There is a new puzzle every day: `/puzzle`"),
    Tip.TABLE: N_("Play with your friends: `/table`"),
    Tip.HELP: N_("See everything that the bot can do: `/help`"),
    Tip.BET: N_("You have play chips to bet: `/balance`"),
    Tip.DAILY: N_("Collect free chips every day: `/daily`"),
    Tip.PRACTICE: N_("Learn the best moves: `/practice`"),
    Tip.STATS: N_("Is it luck or skill? See your `/stats`"),
    Tip.VERIFY: N_("Check that this hand was fair: `/verify`"),
}


def tip_line(tip: Tip) -> str:
    return small(_(_TIPS[tip]))
