"""/privacy, with its break and its file, and /forgetme."""

from typing import Literal

from discord import ButtonStyle

from bot.chat.language.words import N_, _, ngettext
from bot.chat.layout.buttons import ButtonId
from bot.chat.layout.parts import (
    Button,
    Download,
    Message,
    Part,
    SendAs,
    bold,
    date_and_time,
    edited,
    lines,
    private,
    small,
    when,
)
from bot.chat.messages.confirmations import Confirm, done, question
from bot.config import Config
from bot.games.clock import DAY
from bot.games.confirmations import Confirmation

BreakDays = Literal[1, 7, 30]
# Translators: these three are buttons, for the length of a break.
_BREAKS: dict[BreakDays, str] = {1: N_("1 day"), 7: N_("1 week"), 30: N_("1 month")}
_FILE_NAME = "my-blackjack-data.json"


class MyData(ButtonId, tag="my_data"): ...


class OfferBreak(ButtonId, tag="offer_break"): ...


class CancelBreakOffer(ButtonId, tag="cancel_break_offer"): ...


class TakeBreak(ButtonId, tag="take_break"):
    days: BreakDays


class AskToForget(ButtonId, tag="ask_to_forget"):
    """Does what /forgetme does."""


class ForgetMe(Confirm, tag="forget_me"): ...


def privacy_message(config: Config, break_ends_at: float | None, send_as: SendAs) -> Message:
    return Message(_overview(config, break_ends_at, offering_break=False), send_as)


def break_offer(config: Config, break_ends_at: float | None, now: float) -> Message:
    """The overview, with the lengths of a break under it.

    A phone may keep either the top or the bottom of a message in place as it grows. So the lengths come
    between the row that was just pressed and Cancel, where a second tap reaches none of them.
    """
    if break_ends_at:
        question = bold(_("Make your break longer? Its time counts from now."))
    else:
        question = lines(
            bold(_("How long a break?")),
            _(
                "It starts at once, in every server and chat, and **cannot be made shorter**. "
                "You leave any table, and get no new hands, puzzles, practice, daily chips or pings."
            ),
            small(_("You can finish other open hands, your scores stay, and nobody is told.")),
        )
    lengths = [
        Button(_(label), TakeBreak(days), ButtonStyle.primary, now + days * DAY > (break_ends_at or 0))
        for days, label in _BREAKS.items()
    ]
    overview = _overview(config, break_ends_at, offering_break=True)
    return Message([*overview, question, lengths, [Button(_("Cancel"), CancelBreakOffer())]], SendAs.EDIT)


def break_taken(ends_at: float) -> Message:
    return edited(lines(_on_break(ends_at), _("Take care until then.")))


def data_message(content: bytes, left_out_until: float | None) -> Message:
    """`left_out_until` is the time of the newest record that did not fit, if any."""
    text = _("This is all that the bot stores about you, in every server and chat.")
    if left_out_until is not None:
        text = _(
            "This is your data from every server and chat. Discord limits a file's size, so your oldest "
            "hands and changes of chips, up to {date}, are left out. Whoever hosts the bot has them.",
            date=date_and_time(left_out_until),
        )
    return private(text, Download(_FILE_NAME, content))


def cannot_attach() -> Message:
    return private(_("The bot may not attach files here. Type `/privacy` in a direct message to the bot."))


def forget_question(asked_by: int, user: int) -> Message:
    text = lines(
        bold(_("Delete your data, in every server?")),
        _("Your name, hands, streaks, puzzles, stats and chips go for good."),
        _(
            "For 24 hours you get no new chips. A puzzle that you have opened is not ranked again. "
            "A ban or a break stays."
        ),
    )
    return question(text, _("Forget me"), ForgetMe(asked_by, user))


def forget_done(state: Confirmation) -> Message:
    return done(state, _("Your data is deleted, in every server."))


def forget_interrupted() -> Message:
    return edited(_("The bot is restarting, so only part is deleted. Type `/forgetme` again in a moment."))


def _overview(config: Config, break_ends_at: float | None, offering_break: bool) -> list[Part]:
    kept = [
        _("The bot keeps your Discord id, name, scores, chips and progress until you delete them."),
        ngettext(
            "It keeps each hand, and each change of your chips, for {count} day.",
            "It keeps each hand, and each change of your chips, for {count} days.",
            config.keep_days,
        ),
        _("Its host can read all that. The bot cannot read your messages."),
    ]
    policy = _("Privacy policy")
    text = lines(
        _on_break(break_ends_at) if break_ends_at else None,
        *(f"- {line}" for line in kept),
        f"[{policy}]({config.privacy_url})" if config.privacy_url else None,
    )
    # Translators: a button for someone who wants to stay away from the game for a while.
    take_a_break = Button(_("Take a break"), OfferBreak(), enabled=not offering_break)
    # Forget me is never in the last row, since its question appears with a confirming button in that place.
    return [text, [Button(_("My data"), MyData()), Button(_("Forget me"), AskToForget())], [take_a_break]]


def _on_break(ends_at: float) -> str:
    return _("**You are on a break** until {date} ({when}).", date=date_and_time(ends_at), when=when(ends_at))
