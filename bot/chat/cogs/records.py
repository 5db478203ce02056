"""Commands that look things up."""

from typing import Literal

from discord import Interaction, User, app_commands

from bot.chat.desk import DeskCog
from bot.chat.messages.guide import rules_text
from bot.chat.messages.layout import notice
from bot.chat.messages.proof import proof_text
from bot.chat.messages.scores import highscores_text, stats_text
from bot.chat.replies import Place, Reply, private
from bot.games import Caller, admin, boards, history
from bot.store import DIRECT_MESSAGES, Board


class Records(DeskCog):
    @app_commands.command(description="This server's top five")
    @app_commands.describe(board="Streaks (the default) or chips")
    async def highscores(
        self, interaction: Interaction, board: Literal["streaks", "chips"] = "streaks"
    ) -> None:
        async def work(caller: Caller) -> Reply:
            scores = await self.run(boards.highscores, caller, Board(board))
            return Reply(notice(highscores_text(scores)), Place.NEW)

        await self.answer(interaction, work)

    @app_commands.command(description="How the game is played")
    async def rules(self, interaction: Interaction) -> None:
        async def work(caller: Caller) -> Reply:
            settings = await self.run(admin.settings_in_force, caller)
            return private(rules_text(settings, in_server=caller.server != DIRECT_MESSAGES))

        await self.answer(interaction, work, is_private=True)

    @app_commands.command(description="Check that a hand was fair")
    @app_commands.describe(hand="Its number; your last if left out")
    async def verify(self, interaction: Interaction, hand: app_commands.Range[int, 1] | None = None) -> None:
        async def work(caller: Caller) -> Reply:
            return private(proof_text(await self.run(history.verify, caller, hand), self.desk.art.faces))

        await self.answer(interaction, work, is_private=True)

    @app_commands.command(description="Wins, streaks, luck and skill")
    @app_commands.describe(player="Whose stats; yours if left out")
    async def stats(self, interaction: Interaction, player: User | None = None) -> None:
        async def work(caller: Caller) -> Reply:
            who = player or interaction.user
            stats = await self.run(history.stats, caller, who.id, who.display_name)
            return Reply(notice(await self.desk.with_odds(stats_text, stats)), Place.NEW)

        await self.answer(interaction, work)
