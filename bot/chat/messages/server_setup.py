"""The overview that /manage setup shows, and what /tournament says of the next one."""

from discord import ButtonStyle

from bot.chat.language.words import _, pgettext
from bot.chat.layout.buttons import ButtonId, Number
from bot.chat.layout.parts import (
    Button,
    ButtonRow,
    Message,
    SendAs,
    as_typed,
    bold,
    heading,
    lines,
    small,
    when,
)
from bot.chat.messages.announcements import why_refused
from bot.games.server_setup import Outlook, Overview, RefusedResult
from bot.games.weekly_tournaments import NextStart


class OverviewButton(ButtonId):
    """What each of the overview's buttons starts with."""

    asked: Number  # The interaction that opened the overview.


class SetUpHere(OverviewButton, tag="set_up"): ...


class StopPosts(OverviewButton, tag="stop_posts"): ...


class StopWeeklyTournament(OverviewButton, tag="stop_weekly"): ...


def overview_message(overview: Overview, asked: int, send_as: SendAs, news: str | None = None) -> Message:
    """What is on and where. Anything that has gone wrong comes first."""
    midnight = f"<t:{int(overview.next_day_at)}:t>"
    day_starts = _(
        "Days here start at {time} by your clock. "
        "To change the zone from {zone}, give `/settings` a `timezone`.",
        time=midnight,
        zone=as_typed(overview.timezone),
    )
    opening = lines(news, _troubles(overview))
    offer = _("**Set up here** turns all three on in this channel, and posts a lobby to pin.")
    text = lines(opening or heading(_("What the bot does by itself")), *_what_is_on(overview))
    return Message([text, day_starts, "" if opening else offer, *_rows(overview, asked, send_as)], send_as)


def set_up_line() -> str:
    return _("**All set.** Now pin the lobby in this channel, so that everyone finds it.")


def outlook_lines(outlook: Outlook) -> str:
    """For /tournament while none is open: how the next one comes about."""
    if outlook.next_weekly:
        text = _next_weekly(outlook.next_weekly)
    else:
        text = _("No tournament is open. An admin can start one with `/manage tournament`.")
    if refused := outlook.refused_result:
        return lines(text, _result_not_posted(refused), why_refused(refused.channel, refused.error_code))
    return text


def _what_is_on(overview: Overview) -> list[str]:
    posts, weekly, off = overview.posts, overview.weekly, pgettext("a setting", "off")
    posts_in = _where(posts.channel, posts.error_code) if posts else off
    return [
        # Translators: in these three lines, {where} is a channel, or "off" or "stopped".
        _("**Weekly post**: {where}", where=posts_in),
        _("**Daily puzzle post**: {where}", where=posts_in if posts and posts.puzzle else off),
        _(
            "**Weekly tournament**: {where}",
            where=_where(weekly.channel, weekly.error_code) if weekly else off,
        ),
        small(_("A tournament is open, and ends {when}.", when=when(overview.open_until)))
        if overview.open_until
        else "",
        small(_next_weekly(overview.next_weekly)) if overview.next_weekly else "",
    ]


def _where(channel: int | None, error_code: int | None) -> str:
    return f"<#{channel}>" if error_code is None else pgettext("a post that Discord has refused", "stopped")


def _next_weekly(start: NextStart) -> str:
    if start.waits_for_another:
        return _("This week's tournament starts as soon as no other is open.")
    if start.at is None:
        return _("This week's tournament starts in a moment.")
    if start.needs_play:
        return _(
            "The next weekly tournament starts {when}, if anyone plays here in the week before.",
            when=when(start.at),
        )
    return _("The next weekly tournament starts {when}.", when=when(start.at))


def _troubles(overview: Overview) -> str:
    """Each cause is given once, however much it has stopped."""
    stopped = [
        why_refused(what.channel, what.error_code)
        for what in (overview.posts, overview.weekly)
        if what and what.channel and what.error_code is not None
    ]
    refused = overview.refused_result
    causes = [*stopped, why_refused(refused.channel, refused.error_code)] if refused else stopped
    return lines(
        bold(_("⚠️ The bot has stopped posting.")) if stopped else None,
        _result_not_posted(refused) if refused else None,
        *dict.fromkeys(causes),
        _("To go on, press **Set up here** in a channel where the bot may post.")
        if stopped or (refused and refused.tried_until)
        else None,
    )


def _result_not_posted(refused: RefusedResult) -> str:
    if refused.tried_until is None:
        return _("⚠️ A tournament's result could not be posted, and the bot has given up.")
    return _(
        "⚠️ A tournament's result could not be posted. The bot keeps trying, for the last time {when}.",
        when=when(refused.tried_until),
    )


def _rows(overview: Overview, asked: int, send_as: SendAs) -> list[ButtonRow]:
    """A chat grows upwards, so Set up here comes last, and after a tap every row stays where it was.

    A second tap then stops nothing that the first did not.
    """
    stops = [
        Button(_("Stop the posts"), StopPosts(asked), enabled=bool(overview.posts)),
        Button(_("Stop the weekly tournament"), StopWeeklyTournament(asked), enabled=bool(overview.weekly)),
    ]
    all_works = overview.posts and overview.weekly and not _troubles(overview)
    set_up = Button(
        _("Set up here"), SetUpHere(asked), ButtonStyle.secondary if all_works else ButtonStyle.success
    )
    return [*([stop] for stop in stops if stop.enabled or send_as is SendAs.EDIT), [set_up]]
