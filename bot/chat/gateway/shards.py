"""Which of the gateway's shards this process holds."""

import re
from typing import TYPE_CHECKING, NamedTuple

from bot.errors import Problem

if TYPE_CHECKING:
    import discord

MOST_SHARDS = 10_000


class Shards(NamedTuple):
    """This process's shards, out of `total`. If both are None, it holds as many as Discord recommends."""

    ids: list[int] | None = None
    total: int | None = None

    @property
    def are_all(self) -> bool:
        return self.ids is None or len(self.ids) == self.total


def shards_held(client: "discord.AutoShardedClient") -> int:
    """How many shards the client holds, or 1 while it has yet to ask Discord."""
    return len(client.shard_ids) if client.shard_ids else client.shard_count or 1


def read_shards(text: str | None, total: int | None) -> Shards:
    """Reads --shards and --shard-count. The text is a number, a range, or a list of those: `0-3,6`."""
    if text is None:
        return Shards(None, total)
    if total is None:
        raise Problem("--shards needs --shard-count, the number of shards in all processes together.")
    ids: set[int] = set()
    for part in text.split(","):
        found = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[-–]\s*([0-9]{1,9})\s*)?", part)
        if not found:
            raise Problem("--shards takes a number, a range or a list, such as 2 or 0-3 or 0,4-5.")
        first, last = int(found[1]), int(found[2] or found[1])
        if first > last:
            raise Problem(f"In --shards, {first}-{last} runs backwards. Write {last}-{first}.")
        if last >= total:
            raise Problem(f"There is no shard {last}: with --shard-count {total}, the last is {total - 1}.")
        ids.update(range(first, last + 1))
    return Shards(sorted(ids), total)


def shard_of(client: "discord.AutoShardedClient", server: int) -> int:
    """The shard that gets the server's interactions."""
    return (server >> 22) % (client.shard_count or 1)


def holds(client: "discord.AutoShardedClient", server: int) -> bool:
    """Whether this process gets the server's interactions."""
    return client.shard_ids is None or shard_of(client, server) in client.shard_ids
