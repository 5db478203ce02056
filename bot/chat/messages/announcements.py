"""The weekly and daily posts, and what admins are told about them."""

from bot.chat.language.words import _
from bot.chat.layout.parts import GOLD, Message, SendAs, heading, lines, private, small, when
from bot.chat.layout.round_parts import deal_button
from bot.chat.messages.boards import placed_rows
from bot.chat.messages.puzzle import play_puzzle_button, puzzle_number
from bot.games.announcements import Announcing, PuzzleBest, WeekWinners
from bot.store.queries.announcements import Announcement
from rules.puzzle import QUESTIONS

_CHANNEL_GONE = 10003


def winners_message(winners: WeekWinners) -> Message:
    text = lines(
        heading(_("🏆 The week's longest win streaks")),
        *placed_rows(winners.top),
        small(_("That week ended {when}, and a new one has begun.", when=when(winners.ended_at))),
    )
    return Message([text, [deal_button()]], SendAs.NEW, GOLD)


def puzzle_best_message(best: PuzzleBest) -> Message:
    title = _("🧩 The best at puzzle {number}", number=puzzle_number(best.day))
    rows = placed_rows(best.top, best.more, out_of=QUESTIONS)
    return Message([lines(heading(title), *rows), [play_puzzle_button()]], SendAs.NEW, GOLD)


def announce_message(announcing: Announcing | None) -> Message:
    """The answer to /manage announce."""
    if announcing is None:
        return private(
            _("You have turned announcements off. `/manage announce` with a `channel` turns them on.")
        )
    ends = _("This week ends {when}.", when=when(announcing.week_ends_at))
    return private(lines(_posts_are_on(announcing.channel, announcing.puzzle), ends))


def announcement_line(setup: Announcement | None) -> str:
    """For /settings: whether the posts are on, and if Discord turned them off, why."""
    if setup is None:
        return _("Announcements are off. `/manage announce` with a `channel` turns them on.")
    if setup.error_code is None:
        return _posts_are_on(setup.channel, setup.puzzle)
    if setup.error_code == _CHANNEL_GONE:
        return _(
            "Announcements stopped because their channel is gone. Choose another with `/manage announce`."
        )
    channel = f"<#{setup.channel}>"
    return _(
        "Announcements stopped because the bot may not post in {channel}. "
        "Mend that, then use `/manage announce` again.",
        channel=channel,
    )


def _posts_are_on(channel: int, puzzle: bool) -> str:
    mention = f"<#{channel}>"
    if puzzle:
        return _(
            "Each week's top streaks, and each day's best at the puzzle, will be posted in {channel}.",
            channel=mention,
        )
    return _("Each week's top streaks will be posted in {channel}.", channel=mention)
