"""What a player is told when the bot, and not the game, is in the way."""

from bot.chat.language.words import _
from bot.chat.layout.parts import Message, private


def unexpected() -> Message:
    return private(_("Something went wrong on our side. Your hand is safe: `/blackjack` brings it back."))


def cannot_save() -> Message:
    return private(_("The bot cannot reach its records just now. Your hand is safe: try again in a moment."))


def busy() -> Message:
    return private(
        _("The bot is very busy, so that did not count. Your hand is safe: try again in a moment.")
    )


def restarting() -> Message:
    return private(
        _("The bot is restarting, so that did not count. Your hand is safe: try again in a moment.")
    )


def unknown_button() -> Message:
    return private(_("This bot does not know that button. `/blackjack` brings back your hand, or deals one."))
