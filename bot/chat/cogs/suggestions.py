"""Suggestions for an option that takes a number."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

from discord import Interaction, app_commands

from bot.chat.language.words import speaking
from bot.chat.replies.request import DEFER_AFTER_SECONDS, caller_of
from bot.games import Caller, Games
from bot.store import DatabaseUnavailable

_LONGEST_NAME = 100  # Discord refuses the whole list if one name is longer.


async def suggested(
    interaction: Interaction[Any], find: Callable[[Games, Caller], Awaitable[Mapping[int, str]]]
) -> list[app_commands.Choice[int]]:
    """`find` names each number. Suggestions cannot be deferred, so a slow database means none."""
    caller = caller_of(interaction)
    with speaking(caller.locale), suppress(TimeoutError, DatabaseUnavailable):
        async with asyncio.timeout(DEFER_AFTER_SECONDS):
            names = await find(interaction.client.games, caller)
        return [
            app_commands.Choice(name=name[:_LONGEST_NAME], value=number) for number, name in names.items()
        ]
    return []
