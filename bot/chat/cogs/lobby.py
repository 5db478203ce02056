"""The lobby's buttons."""

import inspect
from typing import cast

from discord import app_commands
from discord.ext import commands

from bot.chat import internals
from bot.chat.cogs.base import Cog, on_press
from bot.chat.messages.lobby import LobbyButton
from bot.chat.replies.request import Request


class LobbyCog(Cog):
    @on_press(LobbyButton)
    async def run_command(self, request: Request, button: LobbyButton) -> None:
        """Calls the command's own method, so that a button and its command can never differ."""
        command = cast(commands.AutoShardedBot, self.services.client).tree.get_command(button.command)
        assert isinstance(command, app_commands.Command), "Posted lobbies name this command."
        # The lobby never changes, so even a reply that is an edit goes as a new message.
        request.edits = None
        method = inspect.unwrap(command.callback)  # Without `answered`, since this request is under way.
        await method(internals.cog_of(command), request)
