"""A hand against the dealer, and the moves, which tables and tournaments share."""

from discord import app_commands

from bot.chat.cogs.base import Cog, answered, in_help, on_press
from bot.chat.cogs.bets import suggest_bets, typed_bet
from bot.chat.cogs.workers import ONE_HAND
from bot.chat.language.words import N_
from bot.chat.layout.labels import buttons_in
from bot.chat.layout.parts import SendAs
from bot.chat.layout.round_parts import Hint, MoveButton, NewHand
from bot.chat.messages.advice import hint_message
from bot.chat.messages.chips import LeastBet
from bot.chat.messages.help import HelpGroup
from bot.chat.messages.solo import ChangeBet, PlayAgain, change_bet_form, solo_message
from bot.chat.messages.tournament_hands import entry_message
from bot.chat.replies.request import Request
from bot.games import clicks, solo
from bot.games.table_scene import TableScene


class SoloCog(Cog):
    @in_help(HelpGroup.PLAY, place=1)
    @app_commands.command(description=N_("Deal a hand, or resume yours"))
    @app_commands.describe(
        bet=N_("Chips to bet, with casino rules"), cut=N_("Any text, to mix into the shuffle")
    )
    @app_commands.autocomplete(bet=suggest_bets)
    @answered(privately=False)
    async def blackjack(
        self,
        request: Request,
        bet: int | None = None,
        cut: app_commands.Range[str, 1, solo.MAX_CUT] | None = None,
    ) -> None:
        await self._show(request, await request.run(solo.blackjack, bet, cut or ""))

    @on_press(NewHand)
    async def new_hand(self, request: Request, button: NewHand) -> None:
        await self._show(request, await request.run(solo.blackjack, None, ""))

    @on_press(LeastBet)
    async def least_bet(self, request: Request, button: LeastBet) -> None:
        await self._show(request, await request.run(solo.take_offered_bet, button.asked, button.chips))

    @on_press(MoveButton)
    async def move(self, request: Request, button: MoveButton) -> None:
        await self._show(request, await request.run(clicks.move, button.round, button.revision, button.move))

    @on_press(Hint)
    async def hint(self, request: Request, button: Hint) -> None:
        found = await request.run(clicks.hint, button.round, button.revision)
        if isinstance(found, clicks.HintScene):
            with buttons_in(found.locale):
                message = await ONE_HAND.run(request, hint_message, found.position)
            await request.reply(message)
        else:
            await self._show(request, found)

    @on_press(PlayAgain)
    async def play_again(self, request: Request, button: PlayAgain) -> None:
        await self._show(request, await request.run(solo.play_again, button.round, None))

    @on_press(ChangeBet)
    async def change_bet(self, request: Request, button: ChangeBet) -> None:
        if request.typed is None:
            await request.open_form(change_bet_form(button))
        else:
            await self._show(
                request, await request.run(solo.play_again, button.round, await typed_bet(request))
            )

    async def _show(self, request: Request, scene: clicks.Scene) -> None:
        if isinstance(scene, solo.SoloScene):
            await request.reply(solo_message(scene, self.faces))
        elif isinstance(scene, TableScene):
            await self.services.table_updater.show(request, scene)
        else:
            await request.reply(entry_message(scene, self.faces, SendAs.EDIT))
