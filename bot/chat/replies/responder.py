"""Gets every interaction an answer, whatever goes wrong."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Concatenate, ParamSpec

import discord

from bot.chat.language.words import speaking
from bot.chat.layout.labels import buttons_in
from bot.chat.messages import notices
from bot.chat.messages.refusals import refusal_message
from bot.chat.replies.calls import DISCORD_FAULTS, DiscordCalls, describe
from bot.chat.replies.copies import ANOTHER_COPY, Deliveries
from bot.chat.replies.named_buttons import locale_of_buttons
from bot.chat.replies.request import DEFER_AFTER_SECONDS, Request, TooLate
from bot.errors import Refusal
from bot.faults import FaultLog, log
from bot.games import Games
from bot.store import DatabaseUnavailable

P = ParamSpec("P")

MOST_IN_FLIGHT = 1_200
# Refusing a click costs half as much as serving it, so in a flood only this many are refused at a time.
MOST_TURNED_AWAY = 100


class Responder:
    """Hands each interaction to its handler unless the bot is too busy, and turns errors into replies."""

    def __init__(self, games: Games, invite_link: Callable[[], str]) -> None:
        self.faults = FaultLog()
        self.calls = DiscordCalls(self.faults)
        self.links: dict[str, str] = {}  # Commands stay plain text until their ids are known.
        self.closing = False
        self.answering = True  # False once new interactions are ignored, or left to another process.
        self.only_process = False  # Whether nothing else should be answering with this token.
        # For /metrics. It is called with each interaction's kind, its result, and the seconds that it took.
        self.on_answered: Callable[[str, str, float], None] | None = None
        self._games = games
        self._invite_link = invite_link
        self.in_flight = 0
        self._idle = asyncio.Event()
        self._deliveries = Deliveries()

    async def answer(
        self,
        interaction: discord.Interaction,
        private: bool,
        handler: Callable[Concatenate[Request, P], Awaitable[None]],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Hands the interaction to its handler, in the caller's language. Replies if the handler fails."""
        if not self._may_answer():
            return
        arrived, result = time.monotonic(), "answered"
        request = Request(interaction, self._games, self.calls, self.links, private)
        self._deliveries.note(interaction.id)
        self.in_flight += 1
        with speaking(request.caller.locale):
            try:
                if self.closing or self.in_flight > MOST_IN_FLIGHT:
                    result = "turned_away"
                    await self._turn_away(request)
                else:
                    await request.start(self._seconds_left(request))
                    await handler(request, *args, **kwargs)
            except Exception as error:
                result = await self._explain(request, error)
            finally:
                request.close()
                self.in_flight -= 1
                if self.closing and not self.in_flight:
                    self._idle.set()
        if request.answered_already and self.only_process and self._deliveries.came_only_once(interaction.id):
            self.faults.report(ANOTHER_COPY)
        if self.on_answered:
            self.on_answered(
                interaction.type.name, result if request.shown else "lost", time.monotonic() - arrived
            )

    def suggestions_failed(self, error: Exception) -> None:
        """Logs why no suggestions were shown for an option. The player can still type a value."""
        if isinstance(error, DISCORD_FAULTS):
            self.faults.report(f"Suggestions for an option were not shown. {describe(error)}")
        elif not isinstance(error, DatabaseUnavailable):  # The store has logged that.
            self.faults.report("Suggestions for an option failed.", error)

    @contextmanager
    def logging_failure(self, what: str) -> Iterator[None]:
        """For background work: logs a failure once, and keeps it from ending the loop that will try again."""
        try:
            yield
        except DatabaseUnavailable:
            pass  # The store has logged it.
        except Exception as bug:
            self.faults.report(f"{what} failed.", bug)

    async def finish(self, refuse: bool = True) -> None:
        """Waits for the interactions in flight. Later ones are refused if `refuse`, or else ignored."""
        self.closing, self.answering = True, refuse
        if self.in_flight:
            await self._idle.wait()

    def _may_answer(self) -> bool:
        if self.in_flight >= MOST_IN_FLIGHT + MOST_TURNED_AWAY:
            self.faults.report("There are more clicks than can even be refused. Some get no answer.")
            return False
        return self.answering

    async def _turn_away(self, request: Request) -> None:
        if not self.closing:
            self.faults.report("There are more clicks than can be served. Some are asked to try again.")
        await request.reply(notices.restarting() if self.closing else notices.busy())

    def _seconds_left(self, request: Request) -> float:
        """The time until the interaction must be deferred."""
        age = max(0, self._games.clock.note_discord_time(request.caller.at))
        if age >= DEFER_AFTER_SECONDS:
            self.faults.report("Interactions arrive late: the bot is behind, or the clock is fast.")
        return DEFER_AFTER_SECONDS - age

    async def _explain(self, request: Request, error: Exception) -> str:
        """Tells the player why their request failed, and returns a word for the result."""
        match error:
            case TooLate():
                self.faults.report("It was too late to answer a click, so it was not applied.")
                return "lost"
            case Refusal():
                with buttons_in(await locale_of_buttons(request, error)):
                    result, message = "refused", refusal_message(error, self._invite_link())
            case DatabaseUnavailable():
                result, message = "failed", notices.cannot_save()
            case _:
                log.error("An interaction failed.", exc_info=error)
                result, message = "failed", notices.unexpected()
        if not request.replied:
            await request.reply(message)
        return result
