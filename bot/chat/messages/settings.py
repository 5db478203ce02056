"""/settings."""

from collections.abc import Collection, Iterator

from bot.chat.language.languages import language_name
from bot.chat.language.timezones import local_time, timezone_name
from bot.chat.language.words import N_, _, listing, number, pgettext
from bot.chat.layout.parts import Message, as_typed, bold, heading, lines, private, small, when
from bot.chat.messages.announcements import announcement_line
from bot.games.settings import CASINO_RULES, FIXED_AT_THE_DEAL, ServerSetup
from bot.settings import LIMITS, fixed_zone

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
_NEED_CHIPS = {*LIMITS, "starting_chips", "daily_chips"}


def settings_message(setup: ServerSetup, given: Collection[str]) -> Message:
    """All the settings, or only those that the command was given."""
    if given:
        return private(lines(given_settings(setup, given), small(_("Plain `/settings` shows them all."))))
    role = f"<@&{setup.moderator_role}>"
    return private(
        lines(
            heading(_("Settings")),
            _("To change one, give it to `/settings` as an option."),
            *(_row(setup, name, _in_force(setup, name)) for name in MEANINGS),
            announcement_line(setup.announcement),
            _("Moderators: {role}", role=role) if setup.moderator_role else None,
        )
    )


def given_settings(setup: ServerSetup, given: Collection[str]) -> str:
    """What became of the settings that a command was given, and from when the changes count."""
    rows = [_row(setup, name, _outcome(setup, name)) for name in MEANINGS if name in given]
    return lines(*rows, *_timing(setup), *_surprises(setup, set(given)))


def setting_text(name: str, value: bool | int | str) -> str:
    """A setting's name and value. In an old line of the log, that may be a value that no longer holds."""
    return f"`{name}` {setting_value(name, value)}"


def setting_value(name: str, value: bool | int | str) -> str:
    if isinstance(value, bool):
        return bold(pgettext("a setting", "on") if value else pgettext("a setting", "off"))
    if isinstance(value, int):
        return bold(number(value))
    return bold(as_typed(language_name(value) if name == "language" else timezone_name(value)))


def _in_force(setup: ServerSetup, name: str) -> str:
    return setting_text(name, getattr(setup.settings, name))


def _outcome(setup: ServerSetup, name: str) -> str:
    if name in setup.changed:
        return _("{setting} (changed)", setting=_in_force(setup, name))
    # Translators: an admin gave a setting the value that it had already.
    return _("{setting} (as it was)", setting=_in_force(setup, name))


def _row(setup: ServerSetup, name: str, title: str) -> str:
    return lines(title, small(_(MEANINGS[name])), _clock(setup) if name == "timezone" else None)


def _clock(setup: ServerSetup) -> str:
    # Translators: {time} is the time of day in the server's time zone, such as 14:05.
    return _(
        "It is {time} there. The next day starts {when}.",
        time=local_time(setup.settings.timezone, setup.now),
        when=when(setup.next_day_at),
    )


def _timing(setup: ServerSetup) -> Iterator[str]:
    later = [f"`{name}`" for name in MEANINGS if name in setup.changed and name in FIXED_AT_THE_DEAL]
    if later and len(later) == len(setup.changed):
        yield _("The change applies from the next round.")
    elif later:
        yield _("From the next round: {settings}. The rest applies at once.", settings=listing(later))
    elif setup.changed:
        yield _("The change applies at once.")
    if setup.tournament_is_open and CASINO_RULES.intersection(setup.changed):
        yield _("The open tournament keeps the rules with which it started.")


def _surprises(setup: ServerSetup, given: set[str]) -> Iterator[str]:
    """What these settings do that an admin is unlikely to have meant."""
    settings = setup.settings
    if not settings.chips and given & _NEED_CHIPS:
        yield _("Bets and daily chips stay off until you turn `chips` on.")
    elif settings.starting_chips < settings.min_bet and given & {"starting_chips", "min_bet"}:
        yield _(
            "A new player cannot bet at first: `starting_chips` ({chips}) is below `min_bet` ({least}).",
            chips=settings.starting_chips,
            least=settings.min_bet,
        )
    if "timezone" in given and settings.timezone != "UTC" and fixed_zone(settings.timezone):
        yield _("An offset has no summer time. If your clocks change, choose a city.")
