"""/settings."""

from discord import User, app_commands

from bot.chat.cogs.base import Cog, answered, choices
from bot.chat.messages.resets import reset_question
from bot.chat.messages.settings import MEANINGS, language_names, settings_message
from bot.chat.messages.words import N_
from bot.chat.replies.request import Request
from bot.errors import Reason, Refusal
from bot.games.settings import change_settings
from bot.settings import MAX_DECKS, MAX_TURN_SECONDS, MIN_DECKS, MIN_TURN_SECONDS
from bot.store import Board


class SettingsCog(Cog):
    @app_commands.command(description=N_("Show or change the settings"))
    @app_commands.describe(
        **MEANINGS, reset=N_("Reset streaks or chips; asks first"), player=N_("Reset only this player")
    )
    @app_commands.choices(
        language=[app_commands.Choice(name=name, value=code) for code, name in language_names().items()],
        reset=choices("streaks", "chips"),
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
        reset: str | None = None,
        player: User | None = None,
    ) -> None:
        if player and not reset:
            raise Refusal(Reason.PLAYER_NEEDS_RESET)
        given = request.interaction.namespace
        changes = {name: value for name, value in given if name in MEANINGS}
        settings = await request.run(change_settings, changes)
        if reset:
            asked_by = request.caller.interaction
            await request.reply(reset_question(Board(reset), player, settings, changes, asked_by))
        else:
            await request.reply(settings_message(settings, changes))
