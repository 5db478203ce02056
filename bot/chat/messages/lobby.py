"""The lobby: one message to pin, from which every kind of play is a tap away."""

from typing import Literal

from discord import ButtonStyle

from bot.chat.language.words import _
from bot.chat.layout.buttons import ButtonId
from bot.chat.layout.parts import Button, Message, SendAs, heading, lines


class LobbyButton(ButtonId, tag="lobby"):
    """Does what its command does with no options. A lobby works for ever, so these names never change."""

    command: Literal["blackjack", "puzzle", "daily", "table", "tournament", "highscores"]


def lobby_message() -> Message:
    """Two buttons to a row, so that no row wraps on a phone."""
    text = lines(
        heading(_("🃏 Blackjack")), _("Play against the dealer or with friends. Tap a button to start.")
    )
    buttons = [
        Button(_("Deal"), LobbyButton("blackjack"), ButtonStyle.success),
        Button(_("Play the puzzle"), LobbyButton("puzzle")),
        # Translators: this button and the next three are in the lobby, and each runs a command.
        Button(_("Daily chips"), LobbyButton("daily")),
        Button(_("Open a table"), LobbyButton("table")),
        Button(_("Tournament"), LobbyButton("tournament")),
        Button(_("High scores"), LobbyButton("highscores")),
    ]
    return Message([text, buttons[:2], buttons[2:4], buttons[4:]], SendAs.NEW)
