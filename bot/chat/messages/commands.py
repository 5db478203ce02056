"""What Discord's list of commands says. Each description has at most 100 characters, in every language."""

from bot.chat.messages.words import N_, pgettext, speaking
from bot.settings import AUTO, LANGUAGES

BLACKJACK = N_("Deal a hand, or resume yours")
BLACKJACK_OPTIONS = {
    "bet": N_("Chips to bet, with casino rules"),
    "cut": N_("Any text, to mix into the shuffle"),
}
DAILY = N_("Collect today's free chips")
BALANCE = N_("Your chips, and their last changes")
TABLE = N_("Play with up to five friends")
TABLE_OPTIONS = {"bet": N_("Sit down for this bet, with casino rules; 0 is for fun")}
HIGHSCORES = N_("This server's top five")
HIGHSCORES_OPTIONS = {"board": N_("Which board; streaks if left out")}
RULES = N_("How the game is played")
VERIFY = N_("Check that a hand was fair")
VERIFY_OPTIONS = {"hand": N_("Its number; your last if left out")}
STATS = N_("Wins, streaks, luck and skill")
STATS_OPTIONS = {"player": N_("Whose stats; yours if left out")}
PUZZLE = N_("Today's five positions: find the best move in each")
PRACTICE = N_("Practise finding the best move, without end or score")
CHART = N_("The best move for every hand, as a picture")
CHART_OPTIONS = {"game": N_("Which game; casino if left out")}
MANAGE = N_("Run a contest")
GIVE = N_("Pay a prize in chips, or take chips away")
GIVE_OPTIONS = {"player": N_("Whose chips"), "amount": N_("How many; below 0 takes them")}
BAN = N_("Keep someone off the boards and out of the game")
UNBAN = N_("Let someone play again")
BAN_OPTIONS = {"player": N_("Who; for someone who has left, paste their id")}
ANNOUNCE = N_("Post each week's top five streaks in a channel")
ANNOUNCE_OPTIONS = {"channel": N_("Where; leave it out to stop the posts")}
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
    "turn_seconds": N_("Seconds for each move at a table"),
    "language": N_("The language of messages that everyone sees"),
}
RESET_OPTIONS = {
    "reset": N_("Reset streaks or chips; asks first"),
    "player": N_("Reset only this player"),
}
CHOICES = (
    # Translators: these six are choices in the list of commands, which name a board or a game.
    N_("streaks"),
    N_("week"),
    N_("puzzle"),
    N_("chips"),
    N_("casino"),
    N_("classic"),
)


def language_names() -> dict[str, str]:
    """The choices of the setting `language`, each named in its own language."""
    names = {AUTO: AUTO}
    for locale in LANGUAGES:
        with speaking(locale):
            names[locale] = pgettext("the name of your language, in your language", "English")
    return names
