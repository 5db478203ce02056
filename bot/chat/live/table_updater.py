"""Keeps each table's message up to date, with one task for each table that is behind.

A click's own reply usually shows the latest state, and then nothing more is sent. But replies that overlap
can reach Discord in any order, a reply can be lost, and a timeout has no reply at all.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import partial

import discord

from bot.chat.art.cards import CardArt
from bot.chat.messages.layout import Message
from bot.chat.messages.tables import table_message, table_moved
from bot.chat.replies.request import Request
from bot.chat.replies.responder import Responder
from bot.games import Games, table_rounds
from bot.games.table_scene import TableScene
from bot.store import Table

# Edits with the bot's own token share a rate limit, so a backlog of them gets only this many connections.
BACKLOG_AT_A_TIME = 8


@dataclass
class _Posted:
    """A public message that shows a table."""

    id: int
    version: int | None = None  # Of the table that it shows. None if we cannot be sure.
    # The last interaction that it answered, which can edit it for 15 minutes, and needs no permission.
    interaction: discord.Interaction | None = None
    writers: int = 0
    overlapped: bool = False

    @contextmanager
    def writing(self, version: int) -> Iterator[None]:
        """Wraps a reply or an edit. If two overlap, either may be the one that Discord keeps."""
        self.overlapped = self.writers > 0
        self.writers += 1
        try:
            yield
        finally:
            self.writers -= 1
            self.version = None if self.overlapped else version


@dataclass
class _Watched:
    """A table, and the messages that show it."""

    table: Table
    locale: str  # From its latest scene, since a server's setting can override the table's language.
    closed: bool = False
    posts: dict[int, _Posted] = field(default_factory=dict)
    task: asyncio.Task[None] | None = None

    def post(self, message: int) -> _Posted:
        return self.posts.setdefault(message, _Posted(message))


class TableUpdater:
    """Knows which version of its table each message shows."""

    def __init__(self, client: discord.Client, games: Games, responder: Responder, art: CardArt) -> None:
        self._client, self._games, self._responder, self._art = client, games, responder, art
        self._watched: dict[int, _Watched] = {}
        self._backlog = asyncio.Semaphore(BACKLOG_AT_A_TIME)

    def note(self, table: Table, closed: bool) -> None:
        """Learns a table's state. If its message is behind, its task will catch up."""
        watched = self._watched.get(table.id)
        if watched is None:
            watched = self._watched[table.id] = _Watched(table, table.locale)
        if table.message and table.message > max(watched.posts, default=0):
            watched.post(table.message)
        if closed or table.version >= watched.table.version:
            watched.table, watched.closed = table, closed
        self._wake(watched)

    async def reply(self, request: Request, scene: TableScene) -> None:
        """Answers a command or a click with the table."""
        message, clicked = table_message(scene, self._art.faces), request.interaction.message
        watched = self._watched.get(scene.table.id) if scene.table else None
        if watched is None or scene.table is None or (clicked and clicked.flags.ephemeral):
            await request.reply(message)
            return
        watched.locale = scene.locale
        with watched.post(clicked.id).writing(scene.table.version) if clicked else nullcontext():
            await request.reply(message)
        # Discord can force a reply to be private, and such a message is not kept up to date.
        if request.shown and not request.shown.private:
            post = watched.post(request.shown.message)
            if post.interaction is None and not clicked:
                post.version = scene.table.version
            post.interaction = request.interaction
        elif clicked:
            watched.post(clicked.id).version = None
        self._wake(watched)

    def stop(self) -> None:
        for watched in self._watched.values():
            if watched.task:
                watched.task.cancel()

    def _wake(self, watched: _Watched) -> None:
        if watched.task is None:
            watched.task = asyncio.create_task(self._catch_up(watched))

    async def _catch_up(self, watched: _Watched) -> None:
        try:
            with self._responder.logging_failure(f"Showing table {watched.table.id}"):
                while await self._step(watched):
                    pass
        finally:
            watched.task = None
        if watched.closed and not any(post.writers for post in watched.posts.values()):
            self._watched.pop(watched.table.id, None)

    async def _step(self, watched: _Watched) -> bool:
        """Does the next thing that the table's messages need. False if they need nothing now."""
        if not watched.posts:
            return False
        table, newest = watched.table, watched.posts[max(watched.posts)]
        # A message that is being written is left alone: the writer wakes this task when it is done.
        older = [post for post in watched.posts.values() if post is not newest and not post.writers]
        if newest.id > (table.message or 0):
            await self._games.run_without_caller(
                table_rounds.move_to_message, table.id, newest.id, server=table.server
            )
            watched.table.message = newest.id
        elif newest.version != table.version and not newest.writers:
            async with nullcontext() if newest.interaction else self._backlog:
                await self._redraw(watched, newest)
        elif older:
            del watched.posts[older[0].id]
            await self._edit(table, older[0], table_moved(watched.locale))
        else:
            return False
        return True

    async def _redraw(self, watched: _Watched, post: _Posted) -> None:
        table = watched.table
        scene = await self._games.run_without_caller(
            table_rounds.look, table.id, table.server, table.locale, table.round, server=table.server
        )
        watched.locale, watched.closed = scene.locale, scene.table is None
        version = max(table.version, scene.table.version if scene.table else watched.table.version)
        with post.writing(version):
            await self._edit(table, post, table_message(scene, self._art.faces))

    async def _edit(self, table: Table, post: _Posted, message: Message) -> None:
        """An edit that Discord refuses is not tried again: the next click or change redraws the table."""
        call, view = self._responder.calls.make, message.view(self._responder.links)
        if post.interaction and not post.interaction.is_expired():
            if await call(partial(post.interaction.edit_original_response, view=view)):
                return
            post.interaction = None
        posted = self._client.get_partial_messageable(table.channel).get_partial_message(post.id)
        await call(partial(posted.edit, view=view))
