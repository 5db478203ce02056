"""The message for each kind of post."""

from bot.chat.language.words import speaking
from bot.chat.layout.parts import Message
from bot.chat.messages.announcements import puzzle_best_message, winners_message
from bot.chat.messages.tournaments import result_post
from bot.games.announcements import PuzzleBest, WeekWinners
from bot.games.posts import Post


def post_message(post: Post) -> Message:
    with speaking(post.locale):
        if isinstance(post.news, WeekWinners):
            return winners_message(post.news)
        if isinstance(post.news, PuzzleBest):
            return puzzle_best_message(post.news)
        return result_post(post.news)
