"""Review."""

from bot.chat.cogs.base import Cog, on_press
from bot.chat.cogs.workers import ONE_HAND
from bot.chat.layout.labels import buttons_in
from bot.chat.layout.round_parts import Review
from bot.chat.messages.advice import review_message
from bot.chat.replies.request import Request
from bot.games import advice


class AdviceCog(Cog):
    @on_press(Review)
    async def review(self, request: Request, button: Review) -> None:
        played, locale = await request.run(advice.review, button.round)
        with buttons_in(locale):
            message = await ONE_HAND.run(request, review_message, played)
        await request.reply(message)
