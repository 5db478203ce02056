"""Gives Discord the commands and the card art, in the background, so that a failure stops no play."""

import asyncio
from collections.abc import Awaitable, Callable

from discord.ext import commands

from bot.chat.art.cards import CardArt
from bot.chat.gateway.sync import command_links, sync_if_changed
from bot.chat.internals import growing_delays
from bot.chat.replies.calls import DISCORD_FAULTS, describe
from bot.chat.replies.responder import Responder
from bot.faults import FaultLog, log
from bot.store import DatabaseUnavailable, Store

Pause = Callable[[float], Awaitable[None]]


async def register(
    client: commands.AutoShardedBot, store: Store, art: CardArt | None, responder: Responder, pause: Pause
) -> None:
    """Returns once the commands and the art are with Discord.

    `art` is None when card art is off. The responder is given the commands' links.

    Only a process that holds shard 0 uploads. Two hold it during a restart, so each takes a lock first.
    """
    writes = client.shard_ids is None or 0 in client.shard_ids
    links, call = responder.links, responder.calls.with_bot_token

    async def sync() -> bool:
        if writes:
            async with store.lock("commands"):
                if await call(lambda: sync_if_changed(client.tree), patient=True):
                    log.info("The slash commands are registered.")
        links.update(await call(lambda: command_links(client.tree), patient=True))
        # Another process may still be registering a new command.
        return writes or {name.split()[0] for name in links} == {c.name for c in client.tree.get_commands()}

    async def get_art(art: CardArt) -> bool:
        if not writes:
            return await call(lambda: art.load(client), patient=True)
        async with store.lock("emojis"):
            return await call(lambda: art.load(client, upload=True), patient=True)

    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(_keep_trying(sync, "The slash commands cannot be registered yet.", pause))
        if art:
            tasks.create_task(
                _keep_trying(lambda: get_art(art), "Cards are text until their art is uploaded.", pause)
            )


async def _keep_trying(attempt: Callable[[], Awaitable[bool]], meanwhile: str, pause: Pause) -> None:
    """Repeats the attempt, less and less often, until it returns True."""
    faults, next_delay = FaultLog(), growing_delays()
    while True:
        try:
            if await attempt():
                return
        except DISCORD_FAULTS as error:
            faults.report(f"{meanwhile} {describe(error)} The bot will try again.")
        except DatabaseUnavailable:
            faults.report(f"{meanwhile} The database does not answer. The bot will try again.")
        except Exception as bug:
            faults.report(meanwhile, bug)
        await pause(next_delay())
