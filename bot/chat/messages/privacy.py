"""/forgetme."""

from bot.chat.language.words import _
from bot.chat.layout.parts import Message, bold, edited, lines
from bot.chat.messages.confirmations import Confirm, done, question
from bot.games.confirmations import Confirmation


class ForgetMe(Confirm, tag="forget_me"): ...


def forget_question(asked_by: int, user: int) -> Message:
    text = lines(
        bold(_("Delete your data, in every server?")),
        _("Your name, hands, streaks, puzzles, stats and chips go for good."),
        _(
            "For 24 hours you get no new chips, and a puzzle that you have opened is not ranked again. "
            "A ban or a break stays."
        ),
    )
    return question(text, _("Forget me"), ForgetMe(asked_by, user))


def forget_done(state: Confirmation) -> Message:
    return done(state, _("Your data is deleted, in every server."))


def forget_interrupted() -> Message:
    return edited(_("The bot is restarting, so only part is deleted. Type `/forgetme` again in a moment."))
