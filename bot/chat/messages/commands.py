"""What Discord's list of commands says. Each description has at most 100 characters, in every language."""

from bot.chat.messages.words import N_

BLACKJACK = N_("Deal a hand, or resume yours")
BLACKJACK_OPTIONS = {
    "bet": N_("Chips to bet, with casino rules"),
    "cut": N_("Any text, to mix into the shuffle"),
}
DAILY = N_("Collect today's free chips")
TABLE = N_("Play with up to five friends")
TABLE_OPTIONS = {"bet": N_("Each seat's bet, with casino rules")}
HIGHSCORES = N_("This server's top five")
HIGHSCORES_OPTIONS = {"board": N_("Which board; streaks if left out")}
RULES = N_("How the game is played")
VERIFY = N_("Check that a hand was fair")
VERIFY_OPTIONS = {"hand": N_("Its number; your last if left out")}
STATS = N_("Wins, streaks, luck and skill")
STATS_OPTIONS = {"player": N_("Whose stats; yours if left out")}
FORGETME = N_("Delete your data everywhere")
SETTINGS = N_("Show or change the settings")
SETTINGS_OPTIONS = {
    "chips": N_("Bets, daily chips and the chips board"),
    "hints": N_("The Hint button"),
    "naturals": N_("Classic: blackjack beats a drawn 21"),
    "decks": N_("Casino: decks in the shoe"),
    "hit_soft_17": N_("Casino: the dealer hits soft 17"),
    "surrender": N_("Casino: players may surrender"),
    "min_bet": N_("The smallest bet"),
    "max_bet": N_("The largest bet"),
    "starting_chips": N_("A new player's chips"),
    "daily_chips": N_("What /daily gives"),
}
RESET_OPTIONS = {
    "reset": N_("Reset streaks or chips; asks first"),
    "player": N_("Reset only this player"),
}
