"""The Badges button under /stats."""

from bot.chat.cogs.base import Cog, on_press
from bot.chat.messages.badges import ShowBadges, badges_message
from bot.chat.replies.request import Request
from bot.games import badges


class BadgesCog(Cog):
    @on_press(ShowBadges)
    async def show(self, request: Request, button: ShowBadges) -> None:
        await request.reply(badges_message(await request.run(badges.badge_list, button.user)))
