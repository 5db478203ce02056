"""/rules, in one phone screen."""

from bot.chat.messages.layout import lines
from bot.settings import Settings


def rules_text(settings: Settings, in_server: bool) -> str:
    daily = settings.chips and settings.daily_chips > 0
    natural = "beats any other 21" if settings.naturals else "counts as 21"
    return lines(
        "### Get closer to 21 than the dealer",
        "`/blackjack` deals. **Hit** takes a card, **Stand** stops. Over 21 is a bust, and loses.",
        f"J, Q and K count 10, an ace 11 or 1. Blackjack (21 on two cards) {natural}. "
        "The dealer draws to 17.",
        "A win adds to your streak, a loss ends it, a draw leaves it.",
        _casino(settings) if settings.chips else None,
        f"-# Also: /highscores {'/table ' * in_server}{'/daily ' * daily}/stats /verify /forgetme",
    )


def _casino(settings: Settings) -> str:
    return lines(
        "### For play chips",
        f"Add a `bet` of {settings.min_bet:,} to {settings.max_bet:,}: {settings.decks} decks, "
        f"blackjack pays 3:2{', and the dealer hits soft 17' if settings.hit_soft_17 else ''}.",
        "**Double**: twice the bet, one card.",
        "**Split**: a pair becomes two hands.",
        "**Surrender**: give up, keep half." if settings.surrender else None,
        "**Insure**: half the bet, pays 2:1 if the dealer has blackjack.",
    )
