"""/manage moderators and /manage log."""

from bot.chat.language.words import N_, _, listing, ngettext, signed
from bot.chat.layout.parts import (
    Message,
    as_many_as_fit,
    as_typed,
    bold,
    heading,
    lines,
    player_name,
    private,
    small,
    when,
)
from bot.chat.messages.settings import setting_value
from bot.games.admins import Log
from bot.store.queries.log import Deed, LogLine

_DEEDS = {
    # Translators: lines of the admins' log. {admin} did it, and {player} is whom it was about.
    Deed.GIVE: N_("{admin} changed the chips of {player} by {what}"),
    Deed.BAN: N_("{admin} banned {player}"),
    Deed.UNBAN: N_("{admin} lifted the ban on {player}"),
    Deed.RESET_STREAKS: N_("{admin} reset streaks: {player}"),
    Deed.RESET_CHIPS: N_("{admin} reset chips: {player}"),
    Deed.SETTINGS: N_("{admin} set {what}"),
    Deed.ANNOUNCE: N_("{admin} set announcements: {what}"),
    # Translators: {what} is a channel.
    Deed.SET_UP: N_("{admin} set the game up in {what}"),
    Deed.STOP_POSTS: N_("{admin} stopped the posts"),
    Deed.STOP_WEEKLY_TOURNAMENT: N_("{admin} stopped the weekly tournament"),
    Deed.MODERATORS: N_("{admin} set moderators: {what}"),
    Deed.START_TOURNAMENT: N_("{admin} started a tournament with a prize of {what}"),
    Deed.END_TOURNAMENT: N_("{admin} ended the tournament early"),
    Deed.CALL_OFF_TOURNAMENT: N_("{admin} called the tournament off"),
}


def moderators_message(role: int | None) -> Message:
    if role is None:
        return private(_("There are no moderators. Only those with Manage Server can use `/manage`."))
    mention = f"<@&{role}>"
    return private(
        lines(
            _("{role} may now use `/manage`, but not `/settings`, and cannot name moderators.", role=mention),
            _(
                "**One more step:** Discord shows them the command only once you allow it. "
                "Open Server Settings, Integrations, this bot, `/manage`, and add the role."
            ),
        )
    )


def log_message(log: Log) -> Message:
    banned = [as_typed(name) for name in log.banned]
    if log.other_bans:
        banned.append(ngettext("{count} not named", "{count} not named", log.other_bans))
    opening = lines(
        heading(_("Log")),
        _("**Banned**: {names}", names=listing(banned)) if banned else _("Nobody is banned."),
    )
    deeds = [f"{when(line.at)} {_deed(line, log.names)}" for line in log.lines]
    return private(as_many_as_fit(opening, deeds or [small(_("Nothing has been done yet."))]))


def _deed(line: LogLine, names: dict[int, str]) -> str:
    def who(user: int | None) -> str:
        if user is None:
            return _("everyone")
        if user == 0:
            return player_name(None)
        return bold(as_typed(names[user])) if user in names else f"<@{user}>"

    if line.deed is Deed.START_TOURNAMENT and not line.details["prize"]:
        return _("{admin} started a tournament", admin=who(line.admin))
    return _(_DEEDS[line.deed], admin=who(line.admin), player=who(line.user), what=_what(line))


def _what(line: LogLine) -> str | int:
    match line.deed, line.details:
        case Deed.SETTINGS, changes:
            return listing([_option(name, value) for name, value in changes.items()])
        case _kind, {"amount": amount}:
            return signed(amount)
        case _kind, {"prize": prize}:
            return int(prize)
        case _kind, {"channel": int(channel), "puzzle": bool(puzzle)}:
            return listing([f"<#{channel}>", _option("puzzle", puzzle)])
        case _kind, {"channel": int(channel)}:
            return f"<#{channel}>"
        case _kind, {"role": int(role)}:
            return f"<@&{role}>"
    return setting_value("", False)


def _option(name: str, value: bool | int | str) -> str:
    return f"`{name}` {setting_value(name, value)}"
