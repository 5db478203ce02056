"""Every use of a private or undocumented part of discord.py, each with its reason.

`tests/bot/chat/test_internals.py` fails if the library changes one of them.
"""

from typing import Any, cast

import discord


def manages_server(user: discord.User | discord.Member) -> bool:
    """Whether the caller, or a user chosen in an option, has Manage Server or Administrator here.

    Someone who is not in the server has neither. `Member.guild_permissions` would be wrong, because it
    needs the server's roles in the cache, which we do not keep.
    """
    allowed = user.resolved_permissions if isinstance(user, discord.Member) else None
    return allowed is not None and (allowed.manage_guild or allowed.administrator)


def app_permissions_in(interaction: discord.Interaction, channel: int) -> discord.Permissions | None:
    """What the bot may do in a channel that an option names. None if the bot is no member of the server.

    Discord sends this with the channel, but discord.py does not read it.
    """
    allowed = cast(Any, interaction.data)["resolved"]["channels"][str(channel)].get("app_permissions")
    return None if allowed is None else discord.Permissions(int(allowed))
