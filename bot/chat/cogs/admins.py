"""The buttons under /manage moderators and /manage log. `manage.py` has those commands."""

from bot.chat.cogs.base import Cog, on_press
from bot.chat.layout.parts import SendAs
from bot.chat.messages.admins import OlderLog, RemoveModerators, log_message, role_message
from bot.chat.replies.request import Request
from bot.games import admins


class AdminsCog(Cog):
    @on_press(RemoveModerators)
    async def remove_moderators(self, request: Request, button: RemoveModerators) -> None:
        moderators = await request.run(admins.remove_moderators, button.role)
        await request.reply(role_message(moderators, SendAs.EDIT))

    @on_press(OlderLog)
    async def older(self, request: Request, button: OlderLog) -> None:
        await request.reply(log_message(await request.run(admins.log, button.before), SendAs.EDIT))
