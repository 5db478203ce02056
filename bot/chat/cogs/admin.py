"""Settings, resets and privacy."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Literal

from discord import Interaction, User, app_commands
from discord.ext import tasks
from discord.utils import snowflake_time, utcnow

from bot.chat.buttons import Action, Press
from bot.chat.desk import ButtonWork, Desk, DeskCog
from bot.chat.messages import admin as words
from bot.chat.messages.layout import notice
from bot.chat.replies import Place, Reply, private
from bot.errors import Refusal
from bot.games import Caller, admin, privacy
from bot.settings import MAX_DECKS, MIN_DECKS
from bot.store import Board
from rules import Move

CONFIRM_WITHIN = timedelta(minutes=15)


class Admin(DeskCog):
    def __init__(self, desk: Desk, keep_days: int) -> None:
        super().__init__(desk)
        self._keep_days = keep_days

    def buttons(self) -> Mapping[Move | Action, ButtonWork]:
        return {
            Action.RESET_STREAKS: self.reset,
            Action.RESET_CHIPS: self.reset,
            Action.FORGET_ME: self.forget,
            Action.CANCEL: self.cancel,
        }

    async def cog_load(self) -> None:
        self.prune.start()

    async def cog_unload(self) -> None:
        self.prune.cancel()

    @app_commands.command(description="Show or change the settings")
    @app_commands.describe(
        **words.SETTINGS,
        reset="Reset streaks or chips; asks first",
        player="Reset only this player",
    )
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    async def settings(
        self,
        interaction: Interaction,
        chips: bool | None = None,
        hints: bool | None = None,
        naturals: bool | None = None,
        decks: app_commands.Range[int, MIN_DECKS, MAX_DECKS] | None = None,
        hit_soft_17: bool | None = None,
        surrender: bool | None = None,
        min_bet: int | None = None,
        max_bet: int | None = None,
        starting_chips: int | None = None,
        daily_chips: int | None = None,
        reset: Literal["streaks", "chips"] | None = None,
        player: User | None = None,
    ) -> None:
        changes = {name: value for name, value in interaction.namespace if name in words.SETTINGS}

        async def work(caller: Caller) -> Reply:
            if player and not reset:
                raise Refusal(words.PLAYER_NEEDS_RESET)
            settings = await self.run(admin.change_settings, caller, changes)
            if reset is None:
                return private(words.settings_text(settings, changes))
            board = Board(reset)
            return Reply(words.confirm_reset(board, player, settings, changes, interaction.id), Place.PRIVATE)

        await self.answer(interaction, work, is_private=True)

    @app_commands.command(description="Delete your data everywhere")
    async def forgetme(self, interaction: Interaction) -> None:
        async def work(caller: Caller) -> Reply:
            await self.run(privacy.check_forgettable, caller)
            return Reply(words.confirm_forget(interaction.id, caller.user), Place.PRIVATE)

        await self.answer(interaction, work, is_private=True)

    async def reset(self, interaction: Interaction, press: Press, caller: Caller) -> Reply:
        board = Board.CHIPS if press.action is Action.RESET_CHIPS else Board.STREAKS
        scenes = await self.run(admin.reset, caller, board, press.detail or None, _asked_by(press))

        async def redraw_tables(_: int | None) -> None:
            for scene in scenes or ():
                assert scene.table
                await self.desk.table_messages.redraw(scene.table, scene)

        text = words.DONE_BEFORE if scenes is None else words.RESET_DONE[board]
        return Reply(notice(text), Place.CLICKED, redraw_tables)

    async def forget(self, interaction: Interaction, press: Press, caller: Caller) -> Reply:
        if press.detail != caller.user:
            raise Refusal(words.NOT_YOURS_TO_FORGET)
        first = await self.run(privacy.forget, caller, _asked_by(press))
        await self.desk.games.scrub()
        return Reply(notice(words.FORGOTTEN if first else words.DONE_BEFORE), Place.CLICKED)

    async def cancel(self, interaction: Interaction, press: Press, caller: Caller) -> Reply:
        return Reply(notice(words.CANCELLED), Place.CLICKED)

    @tasks.loop(minutes=10)
    async def prune(self) -> None:
        with self.desk.in_background("Pruning"):
            while await self.desk.games.chore(privacy.prune, self._keep_days):
                pass
            await self.desk.games.scrub()


def _asked_by(press: Press) -> int:
    if utcnow() - snowflake_time(press.number) > CONFIRM_WITHIN:
        raise Refusal(words.EXPIRED)
    return press.number
