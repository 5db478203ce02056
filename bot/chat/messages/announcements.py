"""The post of a week's winners, and the answer to /manage announce."""

from bot.chat.messages.boards import board_rows
from bot.chat.messages.layout import GOLD, Message, SendAs, heading, lines, private, when
from bot.chat.messages.round_parts import deal_button
from bot.chat.messages.words import _, speaking
from bot.games.announcements import Winners
from bot.games.clock import week_end


def winners_message(winners: Winners) -> Message:
    with speaking(winners.locale):
        text = lines(
            heading(_("🏆 The week's longest win streaks")),
            *board_rows(winners.top),
            _(
                "That week ended {when}. Type `/blackjack` to play for this one.",
                when=when(week_end(winners.week)),
            ),
        )
        return Message([text, [deal_button()]], SendAs.NEW, GOLD)


def announce_message(channel: int | None, week_ends_at: float) -> Message:
    if channel is None:
        return private(_("Announcements are off. `/manage announce` with a `channel` turns them on."))
    mention = f"<#{channel}>"
    return private(
        _(
            "Each week's top five streaks will be posted in {channel}. This week ends {when}. "
            "If the bot loses access to that channel, the posts stop.",
            channel=mention,
            when=when(week_ends_at),
        )
    )
