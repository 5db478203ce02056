"""Registers the commands only when they differ from Discord's, since each sync is rate limited."""

from collections.abc import Mapping
from typing import Any

from discord import Client, app_commands

_OPTION_LIMITS = ("min_value", "max_value", "min_length", "max_length")


async def sync_if_changed(tree: app_commands.CommandTree[Client]) -> bool:
    ours = [command.to_dict(tree) for command in tree.get_commands()]
    assert tree.client.application_id
    # Not tree.fetch_commands(): in discord.py 2.7.1 it misreads a command's contexts by one.
    theirs = await tree.client.http.get_global_commands(tree.client.application_id)
    if {c["name"]: _essence(c) for c in ours} == {c["name"]: _essence(c) for c in theirs}:
        return False
    await tree.sync()
    return True


def _essence(command: Mapping[str, Any]) -> object:
    """What we set, without the ids and defaults that Discord adds."""
    options = [
        (
            *(option["name"], option["description"], option["type"], option.get("required", False)),
            [option.get(limit) for limit in _OPTION_LIMITS],
            [(choice["name"], choice["value"]) for choice in option.get("choices", [])],
        )
        for option in command.get("options", [])
    ]
    contexts = sorted(command.get("contexts") or [])
    return command["description"], options, contexts, str(command.get("default_member_permissions"))
