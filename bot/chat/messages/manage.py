"""The answers to /manage give, ban and unban."""

from bot.chat.language.words import _, ngettext, speaking
from bot.chat.layout.parts import GOLD, Message, SendAs, as_typed, private
from bot.games.manage import Prize


def prize_message(name: str, prize: Prize) -> Message:
    """A prize is announced to all. Anything else is for the admin alone."""
    count, values = abs(prize.amount), {"name": as_typed(name), "chips": prize.chips}
    if prize.amount > 0 and not prize.banned:
        with speaking(prize.locale):
            text = ngettext(
                "🎁 **{name}** gets a prize of {count} chip!",
                "🎁 **{name}** gets a prize of {count} chips!",
                count,
                **values,
            )
        return Message([text], SendAs.NEW, GOLD)
    if prize.amount > 0:
        text = ngettext(
            "Gave {count} chip to **{name}**, who is banned and cannot play until `/manage unban`.",
            "Gave {count} chips to **{name}**, who is banned and cannot play until `/manage unban`.",
            count,
            **values,
        )
    elif prize.amount < 0:
        text = ngettext(
            "Took {count} chip from **{name}**, whose balance is now {chips}.",
            "Took {count} chips from **{name}**, whose balance is now {chips}.",
            count,
            **values,
        )
    else:
        text = _("Nothing changed: the balance of **{name}** is already at its limit, {chips}.", **values)
    return private(text)


def ban_message(name: str, changed: bool) -> Message:
    if not changed:
        return private(_("**{name}** is banned already. `/manage unban` lifts it.", name=as_typed(name)))
    return private(
        _(
            "**{name}** is banned from the game here: on no board, and able to start nothing. "
            "Nothing is deleted, and `/manage unban` lifts it.",
            name=as_typed(name),
        )
    )


def unban_message(name: str, changed: bool) -> Message:
    if not changed:
        return private(_("**{name}** is not banned, and can play.", name=as_typed(name)))
    return private(_("**{name}** can play again, and their scores count again.", name=as_typed(name)))
