"""Gives Discord the commands and the card art, in the background, so that a failure stops no play."""

import asyncio
from collections.abc import Awaitable, Callable

from discord.backoff import ExponentialBackoff
from discord.ext import commands

from bot.chat.art.cards import CardArt
from bot.chat.gateway.sync import command_links, sync_if_changed
from bot.chat.replies.calls import DISCORD_FAULTS, describe
from bot.faults import FaultLog, log
from bot.store import DatabaseUnavailable, Store


async def register(
    client: commands.AutoShardedBot, store: Store, art: CardArt | None, links: dict[str, str]
) -> None:
    """Returns once the commands and the art are with Discord.

    `art` is None when card art is off. `links` is filled with the commands' links.

    Only a process that holds shard 0 uploads. Two hold it during a restart, so each takes a lock first.
    """
    writes = client.shard_ids is None or 0 in client.shard_ids

    async def sync() -> bool:
        if writes:
            async with store.lock("commands"):
                if await sync_if_changed(client.tree):
                    log.info("The slash commands are registered.")
        links.update(await command_links(client.tree))
        # Another process may still be registering a new command.
        return writes or {name.split()[0] for name in links} == {c.name for c in client.tree.get_commands()}

    async def get_art(art: CardArt) -> bool:
        if not writes:
            return await art.load(client)
        async with store.lock("emojis"):
            return await art.load(client, upload=True)

    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(_keep_trying(sync, "The slash commands cannot be registered yet."))
        if art:
            tasks.create_task(
                _keep_trying(lambda: get_art(art), "Cards are text until their art is uploaded.")
            )


async def _keep_trying(attempt: Callable[[], Awaitable[bool]], meanwhile: str) -> None:
    """Repeats the attempt, less and less often, until it returns True."""
    faults, backoff = FaultLog(), ExponentialBackoff()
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
        await asyncio.sleep(backoff.delay())
