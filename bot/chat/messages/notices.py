"""Short messages."""

from bot.chat.messages.layout import when
from bot.games.chips import Daily

UNEXPECTED = "Something went wrong on our side. Your hand is safe: `/blackjack` brings it back."
CANNOT_SAVE = "The bot cannot reach its records just now. Your hand is safe: try again in a moment."
BUSY = "The bot is very busy, so that did not count. Your hand is safe: try again in a moment."
RESTARTING = "The bot is restarting, so that did not count. Your hand is safe: try again in a moment."
UNKNOWN_BUTTON = "This bot does not know that button. `/blackjack` brings back your hand, or deals one."
TABLE_MOVED = "This table has moved further down the channel."
ROUND_CANCELLED = "**This round was cancelled**, because an admin reset the chips. Its stakes were returned."


def daily(claim: Daily) -> str:
    news = (
        "No chips are due yet." if claim.given is None else f"**Here are your {claim.given:,} daily chips.**"
    )
    return f"{news}\nChips {claim.chips:,}\nThe next are due {when(claim.next_at)}."
