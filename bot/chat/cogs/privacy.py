"""/privacy and /forgetme."""

import asyncio

from discord import app_commands

from bot.chat.cogs.base import Cog, Services, answered, in_help, on_press
from bot.chat.cogs.workers import DATA_FILES
from bot.chat.language.words import N_
from bot.chat.layout.parts import Message, SendAs
from bot.chat.messages import notices
from bot.chat.messages.data_file import DataFile
from bot.chat.messages.help import HelpGroup
from bot.chat.messages.privacy import (
    AskToForget,
    CancelBreakOffer,
    ForgetMe,
    MyData,
    OfferBreak,
    TakeBreak,
    break_offer,
    break_taken,
    cannot_attach,
    data_message,
    forget_done,
    forget_interrupted,
    forget_question,
    privacy_message,
)
from bot.chat.replies.request import Request
from bot.errors import Reason, Refusal
from bot.games import breaks, my_data, privacy
from bot.games.confirmations import Confirmation

# A boosted server allows larger files than this, but ours is built in memory.
MOST_FILE_BYTES = 10 * 2**20


class PrivacyCog(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._one_file_in_memory = asyncio.Lock()

    @in_help(HelpGroup.DATA, place=1)
    @app_commands.command(description=N_("See or delete your data, or take a break"))
    @answered(privately=True)
    async def privacy(self, request: Request) -> None:
        await self._show(request, SendAs.PRIVATE)

    @on_press(MyData)
    async def send_data(self, request: Request, button: MyData) -> None:
        if not request.may_attach_files:
            await request.reply(cannot_attach())
            return
        with DATA_FILES.queueing(request):
            async with self._one_file_in_memory:
                await request.reply(await self._data_message(request))

    @on_press(OfferBreak)
    async def offer_break(self, request: Request, button: OfferBreak) -> None:
        ends_at = await request.run(breaks.ends_at)
        await request.reply(break_offer(self.services.config, ends_at, request.caller.at))

    @on_press(CancelBreakOffer)
    async def cancel_break_offer(self, request: Request, button: CancelBreakOffer) -> None:
        await self._show(request, SendAs.EDIT)

    @on_press(TakeBreak)
    async def take_break(self, request: Request, button: TakeBreak) -> None:
        await request.reply(break_taken(await request.run(breaks.take, button.days, everywhere=True)))

    @in_help(HelpGroup.DATA, place=2)
    @app_commands.command(description=N_("Delete your data everywhere"))
    @answered(privately=True)
    async def forgetme(self, request: Request) -> None:
        await self._ask_to_forget(request)

    @on_press(AskToForget)
    async def ask_to_forget(self, request: Request, button: AskToForget) -> None:
        await self._ask_to_forget(request)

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
        await self.services.games.store.scrub()
        await request.reply(forget_done(state))

    async def _show(self, request: Request, send_as: SendAs) -> None:
        ends_at = await request.run(breaks.ends_at)
        await request.reply(privacy_message(self.services.config, ends_at, send_as))

    async def _ask_to_forget(self, request: Request) -> None:
        await request.run(privacy.check_forgettable)
        await request.reply(forget_question(request.caller.interaction, request.caller.user))

    async def _data_message(self, request: Request) -> Message:
        most_bytes = min(request.interaction.filesize_limit, MOST_FILE_BYTES)
        file = DataFile(request.caller.user, request.caller.at, most_bytes)
        async for page in my_data.pages(request.run):
            if self.services.responder.closing:
                return notices.restarting()
            await DATA_FILES.run(request, file.add, page)
        content = await DATA_FILES.run(request, file.content)
        return data_message(content, file.left_out_until if file.left_out else None)
