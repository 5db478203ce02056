"""/daily."""

from bot.chat.messages.layout import Message, bold, lines, private, when
from bot.chat.messages.words import _, ngettext
from bot.games.chips import Daily


def balance_label(chips: int) -> str:
    # Translators: a player's balance.
    return _("Chips {chips}", chips=chips)


def daily_message(claim: Daily) -> Message:
    if claim.given is None:
        news = _("No chips are due yet.")
    else:
        news = bold(
            ngettext("Here is your {count} daily chip.", "Here are your {count} daily chips.", claim.given)
        )
    return private(
        lines(news, balance_label(claim.chips), _("The next are due {when}.", when=when(claim.next_at)))
    )
