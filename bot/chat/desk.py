"""What the cogs share."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

import discord
from discord.ext import commands

from bot.chat.art import CardArt
from bot.chat.buttons import Action, Press
from bot.chat.messages.solo import solo_message
from bot.chat.messages.table import table_message
from bot.chat.replies import Place, Reply, Responder
from bot.chat.table_messages import TableMessages
from bot.games import Caller, Games
from bot.games.solo import SoloScene
from bot.games.table_scene import TableScene
from bot.store import StoreFault
from rules import Move

A = TypeVar("A")
T = TypeVar("T")

ButtonWork = Callable[[discord.Interaction, Press, Caller], Awaitable[Reply]]

# One thread, so that odds neither hold up clicks nor compete with each other for memory.
_ODDS_THREAD = ThreadPoolExecutor(1, "odds")


class Desk:
    def __init__(self, client: discord.Client, games: Games) -> None:
        self.client = client
        self.games = games
        self.responder = Responder()
        self.art = CardArt()
        self.table_messages = TableMessages(client, games, self.responder, self.art)

    def show(self, interaction: discord.Interaction, scene: SoloScene | TableScene) -> Reply:
        if isinstance(scene, SoloScene):
            return Reply(
                solo_message(scene, self.art.faces), Place.NEW if scene.new_message else Place.CLICKED
            )
        return Reply(
            table_message(scene, self.art.faces),
            Place.CLICKED if interaction.message else Place.NEW,
            partial(self.table_messages.answered, interaction, scene),
        )

    @contextmanager
    def in_background(self, what: str) -> Iterator[None]:
        """A failure is logged once, and does not end the loop that will try again."""
        try:
            yield
        except StoreFault:
            pass
        except Exception as bug:
            self.responder.faults.report(f"{what} failed.", bug)

    async def with_odds(self, write: Callable[[A], T], about: A) -> T:
        return await asyncio.get_running_loop().run_in_executor(_ODDS_THREAD, write, about)


class DeskCog(commands.Cog):
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.run = desk.games.run
        self.answer = desk.responder.answer

    def buttons(self) -> Mapping[Move | Action, ButtonWork]:
        return {}
