"""The message for each kind of post."""

from msgspec.structs import replace

from bot.chat.language.words import speaking
from bot.chat.layout.parts import Message
from bot.chat.messages.announcements import puzzle_best_message, winners_message
from bot.chat.messages.tournaments import public_message, result_post
from bot.games.announcements import PuzzleBest, WeekWinners
from bot.games.posts import Post


def post_message(post: Post) -> Message:
    with speaking(post.locale):
        if isinstance(post.news, WeekWinners):
            message = winners_message(post.news)
        elif isinstance(post.news, PuzzleBest):
            message = puzzle_best_message(post.news)
        else:
            message = public_message(post.news) if post.news.is_open else result_post(post.news)
    return replace(message, pings=post.pings)
