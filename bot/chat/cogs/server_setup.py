"""The overview's buttons. `manage.py` has the command that opens it."""

import asyncio
from weakref import WeakValueDictionary

from bot.chat.cogs.base import Cog, Services, on_press
from bot.chat.language.words import speaking
from bot.chat.layout.parts import SendAs
from bot.chat.live.poster import may_post_here, refusal_code
from bot.chat.messages.lobby import lobby_message
from bot.chat.messages.server_setup import (
    SetUpHere,
    StopPosts,
    StopWeeklyTournament,
    overview_message,
    set_up_line,
)
from bot.chat.replies.calls import DISCORD_FAULTS, describe
from bot.chat.replies.request import Request
from bot.errors import Reason, Refusal
from bot.games import server_setup


class ServerSetupCog(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._setting_up: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # By overview.

    @on_press(SetUpHere)
    async def set_up_here(self, request: Request, button: SetUpHere) -> None:
        """The lobby is posted first, since only a post proves that the bot can post here."""
        # A second tap waits, and then finds that the first has posted the lobby.
        async with self._setting_up.setdefault(button.asked, asyncio.Lock()):
            locale = await request.run(server_setup.lobby_locale, button.asked)
            if not may_post_here(request.interaction):
                raise Refusal(Reason.CANNOT_POST, channel=f"<#{request.caller.channel}>")
            if locale:
                await self._post_lobby(request.caller.channel, button.asked, locale)
            overview = await request.run(server_setup.set_up_here, button.asked)
        self.services.poster.look_at(request.caller.server)
        await request.reply(overview_message(overview, button.asked, SendAs.EDIT, set_up_line()))

    @on_press(StopPosts)
    async def stop_posts(self, request: Request, button: StopPosts) -> None:
        overview = await request.run(server_setup.stop_posts)
        await request.reply(overview_message(overview, button.asked, SendAs.EDIT))

    @on_press(StopWeeklyTournament)
    async def stop_weekly_tournament(self, request: Request, button: StopWeeklyTournament) -> None:
        overview = await request.run(server_setup.stop_weekly_tournament)
        await request.reply(overview_message(overview, button.asked, SendAs.EDIT))

    async def _post_lobby(self, channel: int, asked: int, locale: str) -> None:
        with speaking(locale):
            lobby = lobby_message()
        try:
            await self.services.poster.send(channel, f"lobby {asked}", lobby)
        except DISCORD_FAULTS as error:
            self.services.responder.faults.report(f"A lobby was not posted. {describe(error)}")
            if refusal_code(error):
                raise Refusal(Reason.LOBBY_REFUSED, channel=f"<#{channel}>") from None
            raise Refusal(Reason.LOBBY_NOT_SENT) from None
