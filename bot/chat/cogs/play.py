"""The game itself."""

from collections.abc import Mapping

from discord import Interaction, app_commands

from bot.chat.buttons import Action, Press
from bot.chat.desk import ButtonWork, DeskCog
from bot.chat.messages import notices
from bot.chat.messages.coaching import hint_text, review_text
from bot.chat.replies import Reply, private
from bot.games import Caller, chips, clicks, history, solo
from bot.games.history import PlayedRound
from rules import Move, Position


class Play(DeskCog):
    def buttons(self) -> Mapping[Move | Action, ButtonWork]:
        return {
            **dict.fromkeys(Move, self.move),
            Action.PLAY_AGAIN: self.play_again,
            Action.HINT: self.hint,
            Action.REVIEW: self.review,
        }

    @app_commands.command(description="Deal a hand, or resume yours")
    @app_commands.describe(bet="Chips to bet, with casino rules", cut="Any text, to mix into the shuffle")
    async def blackjack(
        self,
        interaction: Interaction,
        bet: int | None = None,
        cut: app_commands.Range[str, 1, solo.MAX_CUT] | None = None,
    ) -> None:
        async def work(caller: Caller) -> Reply:
            return self.desk.show(interaction, await self.run(solo.blackjack, caller, bet, cut or ""))

        await self.answer(interaction, work)

    @app_commands.command(description="Collect today's free chips")
    async def daily(self, interaction: Interaction) -> None:
        async def work(caller: Caller) -> Reply:
            return private(notices.daily(await self.run(chips.daily, caller)))

        await self.answer(interaction, work, is_private=True)

    async def move(self, interaction: Interaction, press: Press, caller: Caller) -> Reply:
        scene = await self.run(clicks.move, caller, press.number, press.detail, Move(press.action))
        return self.desk.show(interaction, scene)

    async def play_again(self, interaction: Interaction, press: Press, caller: Caller) -> Reply:
        return self.desk.show(interaction, await self.run(solo.play_again, caller, press.number))

    async def hint(self, interaction: Interaction, press: Press, caller: Caller) -> Reply:
        found = await self.run(clicks.hint, caller, press.number, press.detail)
        if isinstance(found, Position):
            return private(await self.desk.with_odds(hint_text, found))
        return self.desk.show(interaction, found)

    async def review(self, interaction: Interaction, press: Press, caller: Caller) -> Reply:
        found = await self.run(history.review, caller, press.number)
        if isinstance(found, PlayedRound):
            return private(await self.desk.with_odds(review_text, found))
        return self.desk.show(interaction, found)
