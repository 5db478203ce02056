"""Resetting streaks or chips."""

from collections.abc import Collection

from discord import User

from bot.chat.language.words import _
from bot.chat.layout.parts import Message, as_typed, bold, edited, lines
from bot.chat.messages.confirmations import Confirm, done, question
from bot.chat.messages.settings import given_settings
from bot.games.confirmations import Confirmation
from bot.games.settings import ServerSetup
from bot.store.queries.boards import Board


class ResetStreaks(Confirm, tag="reset_streaks"): ...


class ResetChips(Confirm, tag="reset_chips"): ...


def reset_question(
    board: Board, player: User | None, setup: ServerSetup, given: Collection[str], asked_by: int
) -> Message:
    """Asks before a reset. `given` are the settings that the same command has already saved."""
    name = as_typed(player.display_name) if player else None
    confirm: type[Confirm]
    if board is Board.CHIPS:
        confirm, label = ResetChips, _("Reset chips")
        asks = (
            _("Reset the chips of {name}?", name=name)
            if name
            else _("Reset the chips of everyone in this server?")
        )
        effect = lines(
            _(
                "Open bets are cancelled and returned, then balances go to {chips}.",
                chips=setup.settings.starting_chips,
            ),
            _("At a table, that cancels the whole round, for everyone in it."),
        )
    else:
        confirm, label = ResetStreaks, _("Reset streaks")
        asks = (
            _("Reset the streaks of {name}?", name=name)
            if name
            else _("Reset the streaks of everyone in this server?")
        )
        effect = _("Current and best streaks go to zero, this week's too. Open hands go on.")
    # Translators: it follows settings that were changed together with a request for a reset.
    stays = _("The change is saved, even if you cancel the reset.") if setup.changed else None
    text = lines(given_settings(setup, given), stays, bold(asks), effect, _("This cannot be undone."))
    return question(text, label, confirm(asked_by, player.id if player else 0))


def reset_done(board: Board, state: Confirmation) -> Message:
    return done(state, _("The chips are reset.") if board is Board.CHIPS else _("The streaks are reset."))


def reset_interrupted() -> Message:
    return edited(_("The reset has begun, but the bot is restarting. It will finish by itself."))
