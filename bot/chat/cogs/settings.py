"""/settings."""

import asyncio

from discord import Interaction, User, app_commands

from bot.chat.cogs.base import Cog, answered, choices
from bot.chat.language.languages import read_language, suggest_languages
from bot.chat.language.timezones import read_timezone, suggest_timezones
from bot.chat.language.words import N_
from bot.chat.messages.resets import reset_question
from bot.chat.messages.settings import MEANINGS, settings_message
from bot.chat.replies.request import Request
from bot.errors import Reason, Refusal
from bot.games.settings import change_settings
from bot.settings import MAX_DECKS, MAX_TURN_SECONDS, MIN_DECKS, MIN_TURN_SECONDS
from bot.store.queries.boards import Board


async def _languages(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return _suggestions(await asyncio.to_thread(suggest_languages, typed))


async def _timezones(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    locale, now = interaction.locale.value, interaction.created_at.timestamp()
    return _suggestions(await asyncio.to_thread(suggest_timezones, typed, locale, now))


def _suggestions(names: dict[str, str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=name, value=value) for value, name in names.items()]


class SettingsCog(Cog):
    @app_commands.command(description=N_("Show or change the settings"))
    @app_commands.describe(
        **MEANINGS, reset=N_("Reset streaks or chips; asks first"), player=N_("Reset only this player")
    )
    @app_commands.choices(reset=choices("streaks", "chips"))
    @app_commands.autocomplete(language=_languages, timezone=_timezones)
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
        timezone: str | None = None,
        reset: str | None = None,
        player: User | None = None,
    ) -> None:
        if player and not reset:
            raise Refusal(Reason.PLAYER_NEEDS_RESET)
        if player and player.bot:
            raise Refusal(Reason.NOT_A_PERSON)
        caller = request.caller
        given = {name: value for name, value in request.interaction.namespace if name in MEANINGS}
        if language is not None:
            given["language"] = await asyncio.to_thread(read_language, language)
        if timezone is not None:
            given["timezone"] = await asyncio.to_thread(read_timezone, timezone, caller.locale)
        setup = await request.run(change_settings, given)
        if "timezone" in setup.changed:
            self.services.poster.look_at(caller.server)
        if reset:
            await request.reply(reset_question(Board(reset), player, setup, given, caller.interaction))
        else:
            await request.reply(settings_message(setup, given))
