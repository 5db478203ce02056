"""Keeps each table's message up to date when no click is there to answer."""

from functools import partial

import discord

from bot.chat.art import CardArt
from bot.chat.messages.layout import Message
from bot.chat.messages.table import table_message, table_moved
from bot.chat.messages.words import speaking
from bot.chat.request import Request
from bot.chat.responder import Responder
from bot.games import Games, tables
from bot.games.table_scene import TableScene
from bot.store import StoreFault, Table


class TableMessages:
    def __init__(self, client: discord.Client, games: Games, responder: Responder, art: CardArt) -> None:
        self._client, self._games, self._responder, self._art = client, games, responder, art
        # By channel. An interaction can edit its message for 15 minutes, and needs no permission to.
        self._last_answered: dict[int | None, tuple[int, discord.Interaction]] = {}

    async def show(self, request: Request, scene: TableScene) -> None:
        await request.reply(table_message(scene, self._art.faces))
        interaction, message = request.interaction, request.shown and request.shown.message
        if scene.table is None:
            self._last_answered.pop(interaction.channel_id, None)
        elif message:
            await self._catch_up(scene.table, message, interaction)
        elif scene.in_turn != interaction.user.id:
            # The reply was lost. Its player will tap again, but the next would never learn of their turn.
            await self.redraw(scene.table, scene)

    async def redraw(self, table: Table, scene: TableScene) -> None:
        if table.message:
            with speaking(table.locale):
                await self._edit(table.channel, table.message, table_message(scene, self._art.faces))
        if scene.table is None:
            self._last_answered.pop(table.channel, None)
        elif table.message:
            await self._catch_up(scene.table, table.message)

    async def _catch_up(
        self, drawn: Table, message: int, answered: discord.Interaction | None = None
    ) -> None:
        """Replies may reach Discord in any order, so each checks afterwards that it is still the latest."""
        try:
            displaced, behind = await self._games.run_job(tables.shown, drawn, message)
        except StoreFault:
            return
        earlier = self._last_answered.get(drawn.channel)
        if answered and displaced != message:
            self._last_answered[drawn.channel] = message, answered
        if displaced:
            await self._edit(drawn.channel, displaced, table_moved(), earlier)
        if behind:
            await self.redraw(behind.table or drawn, behind)

    async def _edit(
        self,
        channel: int,
        message: int,
        shown: Message,
        answered: tuple[int, discord.Interaction] | None = None,
    ) -> None:
        request, view = self._responder.connections.call, shown.view()
        its_message, interaction = answered or self._last_answered.get(channel) or (None, None)
        edited = None
        if interaction and its_message == message and not interaction.is_expired():
            edited = await request(partial(interaction.edit_original_response, view=view))
        if edited is None:
            posted = self._client.get_partial_messageable(channel).get_partial_message(message)
            await request(partial(posted.edit, view=view))
