"""/settings."""

from collections.abc import Collection

from bot.chat.language.setting_choices import language_name
from bot.chat.language.words import N_, _, number, pgettext
from bot.chat.layout.parts import Message, as_typed, bold, heading, lines, private, small
from bot.chat.messages.announcements import announcement_line
from bot.games.settings import ServerSetup
from bot.settings import Settings

# These also describe the command's options, so each has at most 100 characters in every language.
MEANINGS = {
    "chips": N_("Bets, daily chips and the chips board"),
    "hints": N_("The Hint button"),
    "naturals": N_("Classic: blackjack beats any other 21"),
    "decks": N_("Casino: how many decks"),
    "hit_soft_17": N_("Casino: the dealer hits soft 17"),
    "surrender": N_("Casino: players may surrender"),
    "min_bet": N_("The smallest bet"),
    "max_bet": N_("The largest bet"),
    "starting_chips": N_("A new player's chips"),
    "daily_chips": N_("What /daily gives"),
    "turn_seconds": N_("Seconds for each move at a table"),
    "language": N_("The language of messages that everyone sees"),
    "timezone": N_("Where days and weeks start at midnight"),
}


def settings_message(setup: ServerSetup, changed: Collection[str]) -> Message:
    """All the settings or, after a change, only those that were changed."""
    rows = [
        lines(setting_line(setup.settings, name, name in changed), small(_(meaning)))
        for name, meaning in MEANINGS.items()
        if name in changed or not changed
    ]
    if changed:
        return private(
            lines(*rows, _("A change applies from the next round. Plain `/settings` shows them all."))
        )
    role = f"<@&{setup.moderator_role}>"
    return private(
        lines(
            heading(_("Settings")),
            _("To change one, give it to `/settings` as an option."),
            *rows,
            announcement_line(setup.announcement),
            _("Moderators: {role}", role=role) if setup.moderator_role else None,
        )
    )


def setting_line(settings: Settings, name: str, changed: bool) -> str:
    """A setting's name and value."""
    setting = f"`{name}` {setting_value(name, getattr(settings, name))}"
    return _("{setting} (changed)", setting=setting) if changed else setting


def setting_value(name: str, value: bool | int | str) -> str:
    if isinstance(value, bool):
        return bold(pgettext("a setting", "on") if value else pgettext("a setting", "off"))
    if isinstance(value, int):
        return bold(number(value))
    return bold(as_typed(language_name(value) if name == "language" else value))
