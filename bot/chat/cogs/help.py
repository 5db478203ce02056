"""/help and /rules."""

from typing import cast

from discord import app_commands
from discord.ext import commands

from bot.chat.cogs.base import Cog, answered, in_help
from bot.chat.language.words import N_
from bot.chat.layout.labels import buttons_in
from bot.chat.messages.help import HelpGroup, help_message, rules_message
from bot.chat.replies.request import Request
from bot.games import screens
from bot.games.help import help_scene
from bot.games.screens import Screen
from bot.games.settings import settings_in_force


class HelpCog(Cog):
    @app_commands.command(description=N_("Everything that the bot can do"))
    @answered(privately=True)
    async def help(self, request: Request) -> None:
        await request.reply(help_message(await request.run(help_scene), self._commands()))

    @in_help(HelpGroup.PLAY, place=2)
    @app_commands.command(description=N_("How the game is played"))
    @answered(privately=True)
    async def rules(self, request: Request) -> None:
        settings = await request.run(settings_in_force)
        with buttons_in(await request.run(screens.locale_of, Screen.SOLO_HAND)):
            message = rules_message(settings)
        await request.reply(message)

    def _commands(self) -> dict[HelpGroup, list[str]]:
        """The names of each group's commands, in order."""
        tree = cast(commands.AutoShardedBot, self.services.client).tree
        listed = [command for command in tree.walk_commands() if "help_group" in command.extras]
        listed.sort(key=lambda command: command.extras["help_place"])
        return {group: [c.name for c in listed if c.extras["help_group"] is group] for group in HelpGroup}
