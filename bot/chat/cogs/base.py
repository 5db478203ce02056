"""What a cog is made of: the services that it uses, and the decorators for its commands and buttons."""

from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.art.cards import CardArt, Faces
from bot.chat.layout.buttons import ButtonId
from bot.chat.live.poster import Poster
from bot.chat.live.updater import TableUpdater, TournamentUpdater
from bot.chat.messages.help import HelpGroup
from bot.chat.replies.request import Request
from bot.chat.replies.responder import Responder
from bot.config import Config
from bot.games import Games


@dataclass(frozen=True)
class Services:
    """What all cogs share."""

    client: discord.AutoShardedClient
    config: Config
    games: Games
    responder: Responder
    art: CardArt
    table_updater: TableUpdater
    tournament_updater: TournamentUpdater
    poster: Poster
    pause: Callable[[float], Awaitable[None]]  # How a background loop sleeps.


class Cog(commands.Cog):
    """One feature's commands and buttons. The client loads every subclass that it finds in this package."""

    def __init__(self, services: Services) -> None:
        self.services = services

    @property
    def faces(self) -> Faces:
        """How cards are written just now: as emojis, or as text until those are uploaded."""
        return self.services.art.faces


B = TypeVar("B", bound=ButtonId)
C = TypeVar("C", bound=Cog)
SlashCommand = TypeVar("SlashCommand", bound=app_commands.Command[Any, ..., Any])
P = ParamSpec("P")
Command = Callable[Concatenate[C, Request, P], Awaitable[None]]  # A command's method, as we write it.
# The same method, as discord.py calls it.
Callback = Callable[Concatenate[C, discord.Interaction, P], Coroutine[Any, Any, None]]
Press = Callable[[C, Request, B], Awaitable[None]]  # A button's method.


def answered(*, privately: bool) -> Callable[[Command[C, P]], Callback[C, P]]:
    """Makes a command's method take a `Request`. Say whether its reply is usually private."""

    def decorate(handler: Command[C, P]) -> Callback[C, P]:
        @wraps(handler)
        async def callback(
            cog: C, interaction: discord.Interaction, /, *args: P.args, **kwargs: P.kwargs
        ) -> None:
            await cog.services.responder.answer(
                interaction, privately, partial(handler, cog), *args, **kwargs
            )

        return callback

    return decorate


def in_help(group: HelpGroup, place: int) -> Callable[[SlashCommand], SlashCommand]:
    """Lists a player's command in a group of /help. Lower places come first."""

    def decorate(command: SlashCommand) -> SlashCommand:
        command.extras.update(help_group=group, help_place=place)
        return command

    return decorate


def on_press(*kinds: type[B]) -> Callable[[Press[C, B]], Press[C, B]]:
    """Makes a method answer these kinds of button, and the forms that they open."""

    def decorate(handler: Press[C, B]) -> Press[C, B]:
        vars(handler)["buttons"] = kinds
        return handler

    return decorate


def choices(*names: str) -> list[app_commands.Choice[str]]:
    """An option's choices. Players see a name translated if it is marked with `N_`."""
    return [app_commands.Choice(name=name, value=name) for name in names]
