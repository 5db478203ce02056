"""/settings, resets and /forgetme."""

from collections.abc import Collection

from discord import User, ui

from bot.chat.buttons import Action, button
from bot.chat.messages.layout import RED, as_typed, lines, panel
from bot.settings import Settings
from bot.store import Board

SETTINGS = {
    "chips": "Bets, daily chips and the chips board",
    "hints": "The Hint button",
    "naturals": "Classic: blackjack beats a drawn 21",
    "decks": "Casino: decks in the shoe",
    "hit_soft_17": "Casino: the dealer hits soft 17",
    "surrender": "Casino: players may surrender",
    "min_bet": "The smallest bet",
    "max_bet": "The largest bet",
    "starting_chips": "A new player's chips",
    "daily_chips": "What /daily gives",
}
PLAYER_NEEDS_RESET = "`player` says whom to reset, so choose `reset` as well. Nothing was changed."
RESET_DONE = {Board.STREAKS: "The streaks are reset.", Board.CHIPS: "The chips are reset."}
DONE_BEFORE = "That has been carried out."
EXPIRED = "That confirmation has expired, so nothing was deleted. Use the command again."
CANCELLED = "Cancelled. Nothing was deleted."
FORGOTTEN = "Everything about you is deleted, in every server."
NOT_YOURS_TO_FORGET = "That confirmation is someone else's. Type `/forgetme` for your own."


def settings_text(settings: Settings, changed: Collection[str]) -> str:
    rows = [
        f"{_value(settings, name)}{' (changed)' * (name in changed)}\n-# {SETTINGS[name]}"
        for name in SETTINGS
    ]
    return lines("### Settings", *rows, "A change applies from the next round.")


def confirm_reset(
    board: Board, player: User | None, settings: Settings, changed: Collection[str], asked_by: int
) -> ui.LayoutView:
    whom = as_typed(player.display_name) if player else "everyone in this server"
    if board is Board.CHIPS:
        action = Action.RESET_CHIPS
        effect = f"Open bets are cancelled and returned, then balances go to {settings.starting_chips:,}."
    else:
        action, effect = Action.RESET_STREAKS, "Current and best streaks go to zero. Open hands go on."
    text = lines(
        *(f"Saved: {_value(settings, name)}" for name in changed),
        f"**Reset the {board} of {whom}?**",
        f"{effect} This cannot be undone.",
    )
    return panel(
        text, [button(action, asked_by, player.id if player else 0), button(Action.CANCEL)], colour=RED
    )


def confirm_forget(asked_by: int, user: int) -> ui.LayoutView:
    text = lines(
        "**Delete everything about you, in every server?**",
        "Your name, hands, streaks, stats and chips go for good. For the next day you get no new chips.",
    )
    return panel(text, [button(Action.FORGET_ME, asked_by, user), button(Action.CANCEL)], colour=RED)


def _value(settings: Settings, name: str) -> str:
    value = getattr(settings, name)
    shown = ("on" if value else "off") if isinstance(value, bool) else f"{value:,}"
    return f"`{name}` **{shown}**"
