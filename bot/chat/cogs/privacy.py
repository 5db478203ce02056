"""/forgetme."""

from discord import app_commands

from bot.chat.cogs.base import Cog, answered, on_press
from bot.chat.language.words import N_
from bot.chat.messages.privacy import ForgetMe, forget_done, forget_interrupted, forget_question
from bot.chat.replies.request import Request
from bot.errors import Reason, Refusal
from bot.games import privacy
from bot.games.confirmations import Confirmation


class PrivacyCog(Cog):
    @app_commands.command(description=N_("Delete your data everywhere"))
    @answered(privately=True)
    async def forgetme(self, request: Request) -> None:
        await request.run(privacy.check_forgettable)
        await request.reply(forget_question(request.caller.interaction, request.caller.user))

    @on_press(ForgetMe)
    async def forget(self, request: Request, button: ForgetMe) -> None:
        if button.user != request.caller.user:
            raise Refusal(Reason.NOT_YOUR_CONFIRMATION)
        while (
            state := await request.run(privacy.forget, button.asked, everywhere=True)
        ) is Confirmation.WAITING:
            if self.services.responder.closing:
                await request.reply(forget_interrupted())
                return
        await self.services.games.store.scrub(request.caller.at)
        await request.reply(forget_done(state))
