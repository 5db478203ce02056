"""The answers to /manage."""

from bot.chat.messages.layout import Message, as_typed, private, when
from bot.chat.messages.words import _
from bot.games.contests import Prize


def prize_message(name: str, prize: Prize) -> Message:
    values = {"name": as_typed(name), "amount": abs(prize.amount), "chips": prize.chips}
    if prize.amount > 0:
        return private(_("Gave {amount} to **{name}**, whose balance is now {chips}.", **values))
    if prize.amount < 0:
        return private(_("Took {amount} from **{name}**, whose balance is now {chips}.", **values))
    return private(
        _("Nothing changed: the balance of **{name}** is {chips}, and can go no further.", **values)
    )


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


def announce_message(channel: int | None, week_ends_at: float) -> Message:
    if channel is None:
        return private(_("Announcements are off. `/manage announce` with a `channel` turns them on."))
    return private(
        _(
            "Each week's top five streaks will be posted in {channel}. This week ends {when}. "
            "If the bot loses access to that channel, the posts stop.",
            channel=f"<#{channel}>",
            when=when(week_ends_at),
        )
    )
