"""The game itself."""

from discord import app_commands

from bot.chat.buttons import MoveButton, RoundButton
from bot.chat.cogs.base import ONE_HAND, Cog, answered
from bot.chat.cogs.betting import suggest_bets
from bot.chat.messages import commands
from bot.chat.messages.coaching import hint_message, review_message
from bot.chat.messages.guide import rules_message
from bot.chat.messages.solo import solo_message
from bot.chat.request import Request
from bot.games import admin, clicks, history, solo
from bot.games.context import Where
from bot.games.solo import SoloScene
from rules import Position


class PlayCog(Cog):
    @app_commands.command(description=commands.BLACKJACK)
    @app_commands.describe(**commands.BLACKJACK_OPTIONS)
    @app_commands.autocomplete(bet=suggest_bets)
    @answered(privately=False)
    async def blackjack(
        self,
        request: Request,
        bet: int | None = None,
        cut: app_commands.Range[str, 1, solo.MAX_CUT] | None = None,
    ) -> None:
        await self._show(request, await request.run(solo.blackjack, bet, cut or ""))

    @app_commands.command(description=commands.RULES)
    @answered(privately=True)
    async def rules(self, request: Request) -> None:
        settings = await request.run(admin.settings_in_force)
        await request.reply(rules_message(settings, in_server=request.caller.where is Where.SERVER))

    async def new_hand(self, request: Request) -> None:
        await self._show(request, await request.run(solo.blackjack, None, ""))

    async def move(self, request: Request, button: MoveButton) -> None:
        await self._show(request, await request.run(clicks.move, button.round, button.revision, button.move))

    async def play_again(self, request: Request, button: RoundButton) -> None:
        await self._show(request, await request.run(solo.play_again, button.round, None))

    async def hint(self, request: Request, button: RoundButton) -> None:
        found = await request.run(clicks.hint, button.round, button.revision)
        if isinstance(found, Position):
            await request.reply(await ONE_HAND.run(hint_message, found))
        else:
            await self._show(request, found)

    async def review(self, request: Request, button: RoundButton) -> None:
        await request.reply(
            await ONE_HAND.run(review_message, await request.run(history.review, button.round))
        )

    async def _show(self, request: Request, scene: clicks.Scene) -> None:
        if isinstance(scene, SoloScene):
            await request.reply(solo_message(scene, self.bot.art.faces))
        else:
            await self.bot.table_updater.reply(request, scene)
