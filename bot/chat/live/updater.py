"""Keeps the messages of tables and tournaments up to date, with one task for each that is behind.

A click's own reply usually shows the latest state, and then nothing more is sent. But replies that overlap
can reach Discord in any order, a reply can be lost, and a timeout has no reply at all.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from typing import Generic, TypeVar

import discord

from bot.chat.art.cards import CardArt
from bot.chat.layout.parts import Message, SendAs
from bot.chat.messages.tables import table_message, table_moved
from bot.chat.messages.tournaments import public_message
from bot.chat.replies.calls import DISCORD_FAULTS, describe
from bot.chat.replies.request import Request
from bot.chat.replies.responder import Responder
from bot.games import Games, table_rounds, tournaments
from bot.games.table_scene import TableScene
from bot.store.queries.tables import Table
from bot.store.queries.tournaments import Tournament

Subject = TypeVar("Subject", Table, Tournament)

# Edits with the bot's own token share a rate limit, so a backlog of them gets only this many connections.
BACKLOG_AT_A_TIME = 8


@dataclass
class _Posted:
    """A public message that shows a table or a tournament: its subject."""

    id: int
    version: int | None = None  # The version of the subject that it shows. None if we cannot be sure.
    request: Request | None = None  # The last request that was answered with it, which can still edit it.
    writers: int = 0  # The replies and edits of it that are on their way to Discord.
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
class _Watched(Generic[Subject]):
    """A table or a tournament, and the messages that show it."""

    subject: Subject
    locale: str  # From the latest scene, since the server's setting can override `subject.locale`.
    closed: bool = False
    posts: dict[int, _Posted] = field(default_factory=dict)
    task: asyncio.Task[None] | None = None

    def post(self, message: int) -> _Posted:
        return self.posts.setdefault(message, _Posted(message))


@dataclass
class Updater(ABC, Generic[Subject]):
    """Knows which version of its subject each message shows."""

    client: discord.Client
    games: Games
    responder: Responder
    art: CardArt
    pause: Callable[[float], Awaitable[None]]
    _watched: dict[int, _Watched[Subject]] = field(default_factory=dict)
    _backlog: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(BACKLOG_AT_A_TIME))

    SECONDS_BETWEEN_EDITS = 0

    def note(self, subject: Subject, closed: bool) -> None:
        """Learns a subject's state. If its message is behind, its task will catch up."""
        watched = self._watched.get(subject.id)
        if watched is None:
            watched = self._watched[subject.id] = _Watched(subject, subject.locale)
        if subject.message and subject.message > max(watched.posts, default=0):
            watched.post(subject.message)
        if closed or subject.version >= watched.subject.version:
            watched.subject, watched.closed = subject, closed
        self._wake(watched)

    async def reply(self, request: Request, subject: Subject | None, message: Message, locale: str) -> None:
        """Answers a command or a click with a message that shows the subject, and keeps that up to date."""
        watched = self._watched.get(subject.id) if subject else None
        # A reply that is a new message, such as the lobby's, leaves the clicked one alone.
        clicked = request.edits if message.send_as is SendAs.EDIT else None
        if watched is None or subject is None or (clicked and clicked.flags.ephemeral):
            await request.reply(message)
            return
        watched.locale = locale
        with watched.post(clicked.id).writing(subject.version) if clicked else nullcontext():
            await request.reply(message)
        # Discord can force a reply to be private, and such a message is not kept up to date.
        if request.shown and not request.shown.private:
            post = watched.post(request.shown.message)
            if post.request is None and not clicked:
                post.version = subject.version
            post.request = request
        elif clicked:
            watched.post(clicked.id).version = None
        self._wake(watched)

    def stop(self) -> None:
        for watched in self._watched.values():
            if watched.task:
                watched.task.cancel()

    @abstractmethod
    async def _draw(self, watched: _Watched[Subject]) -> tuple[Message | None, int]:
        """The subject's message as it stands, and the version that it shows."""

    @abstractmethod
    async def _move_to_message(self, subject: Subject, message: int) -> None:
        """Stores which message is the subject's newest."""

    async def _retire(self, watched: _Watched[Subject], post: _Posted) -> None:
        """Does what an older message needs, once a newer one shows the subject."""

    def _wake(self, watched: _Watched[Subject]) -> None:
        if watched.task is None:
            watched.task = asyncio.create_task(self._catch_up(watched))

    async def _catch_up(self, watched: _Watched[Subject]) -> None:
        subject = watched.subject
        try:
            with self.responder.logging_failure(f"Showing {type(subject).__name__.lower()} {subject.id}"):
                while await self._step(watched):
                    pass
        finally:
            watched.task = None
        if watched.closed and not any(post.writers for post in watched.posts.values()):
            self._watched.pop(subject.id, None)

    async def _step(self, watched: _Watched[Subject]) -> bool:
        """Does the next thing that the subject's messages need. False if they need nothing now."""
        if not watched.posts:
            return False
        subject, newest = watched.subject, watched.posts[max(watched.posts)]
        # A message that is being written is left alone: the writer wakes this task when it is done.
        older = [post for post in watched.posts.values() if post is not newest and not post.writers]
        if newest.id > (subject.message or 0):
            await self._move_to_message(subject, newest.id)
            watched.subject.message = newest.id
        elif newest.version != subject.version and not newest.writers:
            async with nullcontext() if newest.request else self._backlog:
                await self._redraw(watched, newest)
            if self.SECONDS_BETWEEN_EDITS:
                await self.pause(self.SECONDS_BETWEEN_EDITS)
        elif older:
            del watched.posts[older[0].id]
            await self._retire(watched, older[0])
        else:
            return False
        return True

    async def _redraw(self, watched: _Watched[Subject], post: _Posted) -> None:
        known = watched.subject.version
        message, version = await self._draw(watched)
        with post.writing(max(known, version)):
            if message:
                await self._edit(watched.subject, post, message)

    async def _edit(self, subject: Subject, post: _Posted, message: Message) -> None:
        """An edit that Discord refuses is not tried again: the next click or change redraws the message."""
        if post.request and await post.request.edit_reply(message):
            return
        post.request = None
        posted = self.client.get_partial_messageable(subject.channel).get_partial_message(post.id)
        # The client's own `allowed_mentions` does not apply to this kind of edit.
        edit = partial(
            posted.edit,
            view=message.view(self.responder.links),
            allowed_mentions=discord.AllowedMentions.none(),
        )
        try:
            # An edit that we gave up on could still land later, on top of a newer one.
            await self.responder.calls.with_bot_token(edit, patient=True)
        except DISCORD_FAULTS as error:
            self.responder.faults.report(f"A message was not redrawn; no hand is lost. {describe(error)}")


class TableUpdater(Updater[Table]):
    """A table is redrawn at once, since somebody's time is running."""

    async def show(self, request: Request, scene: TableScene) -> None:
        """Answers a command or a click with the table."""
        await self.reply(request, scene.table, table_message(scene, self.art.faces), scene.locale)

    async def _draw(self, watched: _Watched[Table]) -> tuple[Message, int]:
        table = watched.subject
        scene = await self.games.run_without_caller(
            table_rounds.look, table.id, table.server, table.locale, table.round, server=table.server
        )
        watched.locale, watched.closed = scene.locale, scene.table is None
        return table_message(scene, self.art.faces), (scene.table or watched.subject).version

    async def _retire(self, watched: _Watched[Table], post: _Posted) -> None:
        await self._edit(watched.subject, post, table_moved(watched.locale))

    async def _move_to_message(self, table: Table, message: int) -> None:
        await self.games.run_without_caller(
            table_rounds.move_to_message, table.id, message, server=table.server
        )


class TournamentUpdater(Updater[Tournament]):
    """Thousands may enter in a minute, so a tournament's message waits between edits."""

    SECONDS_BETWEEN_EDITS = 5

    async def _draw(self, watched: _Watched[Tournament]) -> tuple[Message | None, int]:
        known = watched.subject
        scene = await self.games.run_without_caller(tournaments.look, known.id, server=known.server)
        if scene is None:
            return None, known.version
        if scene.tournament.version > watched.subject.version:
            watched.subject = scene.tournament  # Another process has changed it.
        return public_message(scene), scene.tournament.version

    async def _move_to_message(self, tournament: Tournament, message: int) -> None:
        await self.games.run_without_caller(
            tournaments.move_to_message, tournament.id, message, server=tournament.server
        )
