"""/manage moderators and /manage log."""

from bot.chat.language.words import N_, _, listing, ngettext, signed
from bot.chat.layout.buttons import ButtonId, Number
from bot.chat.layout.parts import (
    MAX_TEXT,
    Button,
    Message,
    SendAs,
    as_typed,
    bold,
    heading,
    length,
    lines,
    player_name,
    small,
    when,
)
from bot.chat.messages.settings import setting_text, setting_value
from bot.games.admins import Bans, LogPage, Moderators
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


class RemoveModerators(ButtonId, tag="remove_moderators"):
    role: Number  # The role that the message showed.


class OlderLog(ButtonId, tag="older_log"):
    before: Number  # The oldest interaction that the message showed.


def role_message(moderators: Moderators, send_as: SendAs) -> Message:
    """Who the moderators are, and whose role has just lost that."""
    role, before = moderators
    dropped = None
    if before and before != role:
        dropped = _("{role} may no longer use `/manage`.", role=_role_mention(before))
    if role is None:
        nobody = _("There are no moderators. Only those with Manage Server can use `/manage`.")
        return Message(
            [lines(dropped, nobody, small(_("To name some, give `/manage moderators` a `role`.")))], send_as
        )
    mention = _role_mention(role)
    if role == before:
        text = lines(
            _("Moderators: {role}", role=mention),
            small(_("They see `/manage` only if Server Settings, Integrations allows it for their role.")),
        )
    else:
        text = lines(
            _("{role} may now use `/manage`, but not `/settings`, and cannot name moderators.", role=mention),
            dropped,
            _(
                "**One more step:** Discord shows them the command only once you allow it. "
                "Open Server Settings, Integrations, this bot, `/manage`, and add the role."
            ),
        )
    # Translators: a button. It takes `/manage` away from the moderators' role, and deletes no role.
    return Message([text, [Button(_("Remove moderators"), RemoveModerators(role))]], send_as)


def log_message(page: LogPage, send_as: SendAs = SendAs.PRIVATE) -> Message:
    """As many of the page's commands as fit. `Older` goes on from the last of them, so it skips none."""
    text, shown = lines(heading(_("Log")), page.bans and _bans(page.bans)), 0
    for command in page.commands:
        longer = lines(text, *(f"{when(line.at)} {_deed(line, page.names)}" for line in command))
        if length(longer) > MAX_TEXT:
            break
        text, shown = longer, shown + 1
    if not shown:
        nothing = _("Nothing has been done yet.") if page.bans else _("Nothing older is kept.")
        return Message([lines(text, small(nothing))], send_as)
    has_older = page.has_older or shown < len(page.commands)
    # Translators: a button that shows the log's earlier lines.
    older = Button(_("Older"), OlderLog(page.commands[shown - 1][0].id))
    return Message([text, [older] if has_older else []], send_as)


def _bans(bans: Bans) -> str:
    banned = [as_typed(name) for name in bans.names]
    if bans.others:
        banned.append(ngettext("{count} not named", "{count} not named", bans.others))
    return _("**Banned**: {names}", names=listing(banned)) if banned else _("Nobody is banned.")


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
            return listing([setting_text(name, value) for name, value in changes.items()])
        case _kind, {"amount": amount}:
            return signed(amount)
        case _kind, {"prize": prize}:
            return int(prize)
        case _kind, {"channel": int(channel), "puzzle": bool(puzzle)}:
            return listing([f"<#{channel}>", setting_text("puzzle", puzzle)])
        case _kind, {"channel": int(channel)}:
            return f"<#{channel}>"
        case _kind, {"role": int(role)}:
            return _role_mention(role)
    return setting_value("", False)


def _role_mention(role: int) -> str:
    return f"<@&{role}>"
