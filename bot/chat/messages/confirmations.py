"""The question that comes before anything that cannot be undone."""

from discord import ButtonStyle
from discord.utils import snowflake_time

from bot.chat.language.words import _
from bot.chat.layout.buttons import ButtonId, Number
from bot.chat.layout.parts import RED, Button, Message, SendAs, edited
from bot.games.confirmations import Asked, Confirmation


class Confirm(ButtonId):
    """What each button of such a question carries."""

    asked_by: Number  # The interaction that asked the question.
    user: Number  # Whom it is about, or 0 for everyone.

    @property
    def asked(self) -> Asked:
        return Asked(self.asked_by, snowflake_time(self.asked_by).timestamp())


class Cancel(Confirm, tag="cancel"): ...


def question(text: str, label: str, confirm: Confirm) -> Message:
    """The text, with a red button that confirms and one that cancels."""
    cancel = Cancel(confirm.asked_by, confirm.user)
    row = [Button(label, confirm, ButtonStyle.danger), Button(_("Cancel"), cancel)]
    return Message([text, row], SendAs.PRIVATE, RED)


def done(state: Confirmation, text: str) -> Message:
    """Replaces the question with `text`, unless an earlier click did the work."""
    return edited(_("That has been carried out already.") if state is Confirmation.DONE_BEFORE else text)


def cancelled(was_confirmed: bool) -> Message:
    """The answer to Cancel."""
    state = Confirmation.DONE_BEFORE if was_confirmed else Confirmation.WAITING
    return done(state, _("Cancelled. Nothing was deleted."))
