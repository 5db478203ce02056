"""The weekly and daily posts, and what admins are told about them."""

from collections.abc import Sequence

from bot.chat.language.words import _, listing
from bot.chat.layout.parts import GOLD, Message, SendAs, as_typed, bold, heading, lines, private, small, when
from bot.chat.layout.round_parts import deal_button
from bot.chat.messages.boards import and_more, placed_rows
from bot.chat.messages.puzzle import play_puzzle_button, puzzle_number
from bot.games.announcements import Announcing, PuzzleBest, WeekWinners
from bot.store.queries.announcements import Announcement
from rules.puzzle import QUESTIONS

# Discord's error codes.
_CHANNEL_GONE, _THREAD_CLOSED, _NOT_ALLOWED = 10003, (50083, 160005), (10004, 50001, 50013)


def winners_message(winners: WeekWinners) -> Message:
    """The weekly post. A contest that nobody took part in is left out."""
    streaks, puzzle = placed_rows(winners.streaks), placed_rows(winners.puzzle.top, winners.puzzle.more)
    names = [as_typed(name) for name in winners.tournament_winners]
    if winners.more_tournament_winners:
        names.append(and_more(winners.more_tournament_winners))
    crowns = None
    if winners.crowns_until and winners.has_first_place:
        crowns = _(
            "👑 The winners wear a crown until this week ends, {when}.", when=when(winners.crowns_until)
        )
    return Message(
        [
            lines(heading(_("🏆 The week's winners")), cheer_line(winners.cheered)),
            _section(_("Longest win streaks"), streaks),
            _section(_("Right answers in the puzzle"), puzzle),
            _section(_("Tournament winners"), [listing(names)] if names else []),
            small(
                crowns or _("That week ended {when}, and a new one has begun.", when=when(winners.ended_at))
            ),
            [deal_button(), play_puzzle_button()],
        ],
        SendAs.NEW,
        GOLD,
    )


def cheer_line(users: Sequence[int]) -> str | None:
    """Mentions the winners. One who must not be pinged is mentioned too, so that nobody can tell."""
    return (
        _("Congratulations, {winners}!", winners=listing([f"<@{user}>" for user in users])) if users else None
    )


def puzzle_best_message(best: PuzzleBest) -> Message:
    title = _("🧩 The best at puzzle {number}", number=puzzle_number(best.day))
    rows = placed_rows(best.top, best.more, out_of=QUESTIONS)
    return Message([lines(heading(title), *rows), [play_puzzle_button()]], SendAs.NEW, GOLD)


def announce_message(announcing: Announcing) -> Message:
    """The answer to /manage announce with an option."""
    ends = _("This week ends {when}.", when=when(announcing.week_ends_at))
    return private(lines(_posts_are_on(announcing.channel, announcing.puzzle), ends))


def announcement_line(setup: Announcement | None) -> str:
    """For /settings: whether the posts are on, and if Discord has stopped them, why."""
    if setup is None:
        return _("The posts are off. `/manage setup` turns them on.")
    if setup.error_code is None:
        return _posts_are_on(setup.channel, setup.puzzle)
    return lines(
        _("The posts have stopped. `/manage setup` starts them again."),
        why_refused(setup.channel, setup.error_code),
    )


def why_refused(channel: int, error_code: int) -> str:
    """Why Discord has refused a post with this code, and how an admin mends that."""
    mention = f"<#{channel}>"
    if error_code == _CHANNEL_GONE:
        return _("The channel has been deleted.")
    if error_code in _THREAD_CLOSED:
        return _("The thread {channel} is closed. Open it again.", channel=mention)
    if error_code in _NOT_ALLOWED:
        return _(
            "The bot may not post in {channel}. It must be a member of this server, "
            "and have View Channel and Send Messages there (in a thread, Send Messages in Threads).",
            channel=mention,
        )
    return _(
        "Discord refused a post in {channel}, with error {code}. An AutoMod rule can cause that.",
        channel=mention,
        code=str(error_code),
    )


def _section(title: str, rows: Sequence[str]) -> str:
    return lines(bold(title), *rows) if rows else ""


def _posts_are_on(channel: int, puzzle: bool) -> str:
    mention = f"<#{channel}>"
    if puzzle:
        return _(
            "Each week's winners, and each day's best at the puzzle, will be posted in {channel}.",
            channel=mention,
        )
    return _("Each week's winners will be posted in {channel}.", channel=mention)
