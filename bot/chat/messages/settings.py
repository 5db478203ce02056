"""/settings."""

from collections.abc import Collection

from bot.chat.messages.layout import (
    Message,
    bold,
    heading,
    lines,
    private,
    small,
)
from bot.chat.messages.words import N_, _, number, pgettext, speaking
from bot.settings import AUTO, LANGUAGES, Settings

# These also describe the command's options, so each has at most 100 characters in every language.
MEANINGS = {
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


def settings_message(settings: Settings, changed: Collection[str]) -> Message:
    rows = [
        lines(setting_line(settings, name, name in changed), small(_(meaning)))
        for name, meaning in MEANINGS.items()
    ]
    return private(lines(heading(_("Settings")), *rows, _("A change applies from the next round.")))


def setting_line(settings: Settings, name: str, changed: bool) -> str:
    """A setting's name and value."""
    value = getattr(settings, name)
    if isinstance(value, bool):
        shown = pgettext("a setting", "on") if value else pgettext("a setting", "off")
    else:
        shown = f"`{value}`" if isinstance(value, str) else number(value)
    setting = f"`{name}` {bold(shown)}"
    return _("{setting} (changed)", setting=setting) if changed else setting


def language_names() -> dict[str, str]:
    """The choices of the setting `language`, each named in its own language."""
    names = {AUTO: AUTO}
    for locale in LANGUAGES:
        with speaking(locale):
            names[locale] = pgettext("the name of your language, in your language", "English")
    return names
