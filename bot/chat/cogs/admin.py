"""Settings, resets and privacy."""

from typing import Literal

from discord import User, app_commands
from discord.utils import snowflake_time

from bot.chat.buttons import Action, ConfirmButton
from bot.chat.cogs.base import Cog, answered
from bot.chat.messages import admin as messages
from bot.chat.messages import commands
from bot.chat.request import Request
from bot.errors import Reason, Refusal
from bot.games import admin, privacy, resets
from bot.games.confirmations import Asked, Confirmation
from bot.settings import MAX_DECKS, MAX_TURN_SECONDS, MIN_DECKS, MIN_TURN_SECONDS
from bot.store import Board


class AdminCog(Cog):
    @app_commands.command(description=commands.SETTINGS)
    @app_commands.describe(**commands.SETTINGS_OPTIONS, **commands.RESET_OPTIONS)
    @app_commands.choices(
        language=[
            app_commands.Choice(name=name, value=code) for code, name in commands.language_names().items()
        ]
    )
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.allowed_installs(guilds=True, users=False)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @answered(privately=True)
    async def settings(
        self,
        request: Request,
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
        turn_seconds: app_commands.Range[int, MIN_TURN_SECONDS, MAX_TURN_SECONDS] | None = None,
        language: str | None = None,
        reset: Literal["streaks", "chips"] | None = None,
        player: User | None = None,
    ) -> None:
        if player and not reset:
            raise Refusal(Reason.PLAYER_NEEDS_RESET)
        given = request.interaction.namespace
        changes = {name: value for name, value in given if name in commands.SETTINGS_OPTIONS}
        settings = await request.run(admin.change_settings, changes)
        if reset:
            asked_by = request.caller.interaction
            await request.reply(messages.reset_question(Board(reset), player, settings, changes, asked_by))
        else:
            await request.reply(messages.settings_message(settings, changes))

    @app_commands.command(description=commands.FORGETME)
    @answered(privately=True)
    async def forgetme(self, request: Request) -> None:
        await request.run(privacy.check_forgettable)
        await request.reply(messages.forget_question(request.caller.interaction, request.caller.user))

    async def reset(self, request: Request, button: ConfirmButton) -> None:
        board = Board.CHIPS if button.action is Action.RESET_CHIPS else Board.STREAKS
        state = await request.run(resets.begin, board, button.user or None, _asked(button))
        server = request.caller.server
        while await self.bot.games.run_job(resets.step, server, server=server):
            if self.bot.responder.closing:
                await request.reply(messages.reset_interrupted())
                return
        await request.reply(messages.reset_done(board, state))

    async def forget(self, request: Request, button: ConfirmButton) -> None:
        if button.user != request.caller.user:
            raise Refusal(Reason.NOT_YOUR_CONFIRMATION)
        while (
            state := await request.run(privacy.forget, _asked(button), everywhere=True)
        ) is Confirmation.WAITING:
            if self.bot.responder.closing:
                await request.reply(messages.forget_interrupted())
                return
        await self.bot.games.store.scrub(request.caller.at)
        await request.reply(messages.forget_done(state))

    async def cancel(self, request: Request) -> None:
        await request.reply(messages.cancelled())


def _asked(button: ConfirmButton) -> Asked:
    return Asked(button.asked_by, snowflake_time(button.asked_by).timestamp())
