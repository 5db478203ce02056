"""/settings, resets and /forgetme."""

from collections.abc import Collection

from discord import ButtonStyle, User

from bot.chat.buttons import Action, ConfirmButton
from bot.chat.messages.commands import SETTINGS_OPTIONS
from bot.chat.messages.layout import (
    RED,
    Button,
    Message,
    Place,
    as_typed,
    bold,
    heading,
    in_place,
    lines,
    private,
    small,
)
from bot.chat.messages.words import _, number, pgettext
from bot.games.confirmations import Confirmation
from bot.settings import Settings
from bot.store import Board


def settings_message(settings: Settings, changed: Collection[str]) -> Message:
    rows = [
        lines(_setting(settings, name, name in changed), small(_(meaning)))
        for name, meaning in SETTINGS_OPTIONS.items()
    ]
    return private(lines(heading(_("Settings")), *rows, _("A change applies from the next round.")))


def reset_question(
    board: Board, player: User | None, settings: Settings, changed: Collection[str], asked_by: int
) -> Message:
    """Asks before a reset. `changed` are the settings that the same command has already saved."""
    name = as_typed(player.display_name) if player else None
    if board is Board.CHIPS:
        action, label = Action.RESET_CHIPS, _("Reset chips")
        question = (
            _("Reset the chips of {name}?", name=name)
            if name
            else _("Reset the chips of everyone in this server?")
        )
        effect = lines(
            _(
                "Open bets are cancelled and returned, then balances go to {chips}.",
                chips=settings.starting_chips,
            ),
            _("At a table, that cancels the whole round, for everyone in it."),
        )
    else:
        action, label = Action.RESET_STREAKS, _("Reset streaks")
        question = (
            _("Reset the streaks of {name}?", name=name)
            if name
            else _("Reset the streaks of everyone in this server?")
        )
        effect = _("Current and best streaks go to zero, this week's too. Open hands go on.")
    saved = [_setting(settings, setting, changed=True) for setting in changed]
    text = lines(*saved, bold(question), effect, _("This cannot be undone."))
    return _question(text, label, ConfirmButton(action, asked_by, player.id if player else 0))


def forget_question(asked_by: int, user: int) -> Message:
    text = lines(
        bold(_("Delete your data, in every server?")),
        _("Your name, hands, streaks, puzzles, stats and chips go for good."),
        _("For 24 hours you get no new chips, and your puzzle is not ranked. A ban stays."),
    )
    return _question(text, _("Forget me"), ConfirmButton(Action.FORGET_ME, asked_by, user))


def reset_done(board: Board, state: Confirmation) -> Message:
    return _done(state, _("The chips are reset.") if board is Board.CHIPS else _("The streaks are reset."))


def forget_done(state: Confirmation) -> Message:
    return _done(state, _("Your data is deleted, in every server."))


def reset_interrupted() -> Message:
    return in_place(_("The reset has begun, but the bot is restarting. It will finish by itself."))


def forget_interrupted() -> Message:
    return in_place(_("The bot is restarting, so only part is deleted. Type `/forgetme` again in a moment."))


def cancelled() -> Message:
    return in_place(_("Cancelled. Nothing was deleted."))


def _question(text: str, label: str, confirm: ConfirmButton) -> Message:
    row = [
        Button(label, confirm, ButtonStyle.danger),
        Button(_("Cancel"), ConfirmButton(Action.CANCEL, 0, 0)),
    ]
    return Message([text, row], Place.PRIVATE, RED)


def _done(state: Confirmation, text: str) -> Message:
    return in_place(_("That has been carried out.") if state is Confirmation.DONE_BEFORE else text)


def _setting(settings: Settings, name: str, changed: bool) -> str:
    value = getattr(settings, name)
    if isinstance(value, bool):
        shown = pgettext("a setting", "on") if value else pgettext("a setting", "off")
    else:
        shown = f"`{value}`" if isinstance(value, str) else number(value)
    setting = f"`{name}` {bold(shown)}"
    return _("{setting} (changed)", setting=setting) if changed else setting
