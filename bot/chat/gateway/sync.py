"""Registers the slash commands, but only when they differ from Discord's, since syncs are rate limited."""

from collections.abc import Mapping
from typing import Any

from discord import app_commands

from bot.chat.gateway.portal import SERVER_INSTALL, USER_INSTALL, install_types
from bot.chat.internals import Json, command_payloads, request_commands

_SLASH_COMMAND = 1
_GROUP_CHATS = 2  # The context that only a user install can reach.
# What we can set on a command, an option or a choice. The other fields are Discord's own, such as ids.
_PLAIN_FIELDS = (
    "type",
    "name",
    "description",
    "value",
    "min_value",
    "max_value",
    "min_length",
    "max_length",
)
_SWITCHES = ("nsfw", "required", "autocomplete")
_SETS = ("contexts", "integration_types", "channel_types")


async def sync_if_changed(tree: app_commands.CommandTree[Any]) -> bool:
    """Makes Discord's slash commands the tree's, and says whether they differed."""
    ours = await _payloads(tree)
    listed = await request_commands(tree.client, "GET", params={"with_localizations": "true"})
    theirs = [command for command in listed if command["type"] == _SLASH_COMMAND]
    if _by_name(ours) == _by_name(theirs):
        return False
    # An overwrite deletes what it leaves out, and Discord refuses to lose an Activity's Entry Point.
    others = [command for command in listed if command["type"] != _SLASH_COMMAND]
    await request_commands(tree.client, "PUT", json=ours + others)
    return True


async def command_links(tree: app_commands.CommandTree[Any]) -> dict[str, str]:
    """The link for each of the tree's commands that Discord lists. A group has no link of its own."""
    ids = {command["name"]: command["id"] for command in await request_commands(tree.client, "GET")}
    names = [c.qualified_name for c in tree.walk_commands() if isinstance(c, app_commands.Command)]
    return {name: f"</{name}:{ids[root]}>" for name in names if (root := name.split()[0]) in ids}


async def _payloads(tree: app_commands.CommandTree[Any]) -> list[Json]:
    """The tree's commands, limited to the install types that are on. Discord refuses any other."""
    allowed = install_types(tree.client)
    payloads = []
    for payload in await command_payloads(tree):
        installs = allowed.intersection(payload["integration_types"] or [SERVER_INSTALL])
        payload["integration_types"] = sorted(installs)
        if USER_INSTALL not in installs and payload["contexts"]:
            payload["contexts"] = [context for context in payload["contexts"] if context != _GROUP_CHATS]
        if installs:
            payloads.append(payload)
    return payloads


def _by_name(commands: list[Json]) -> dict[str, Json]:
    return {command["name"]: _comparable(command) for command in commands}


def _comparable(part: Mapping[str, Any]) -> Json:
    """A command, option or choice, in a form that is the same as we send it and as Discord lists it."""
    form: Json = {field: part.get(field) for field in _PLAIN_FIELDS}
    form |= {field: bool(part.get(field)) for field in _SWITCHES}
    form |= {field: set(part.get(field) or []) for field in _SETS}
    form["permissions"] = str(part.get("default_member_permissions"))  # Sent as a number, listed as text.
    for field in ("options", "choices"):
        form[field] = [_comparable(child) for child in part.get(field) or []]
    for field in ("name", "description"):
        # Discord drops a translation that equals the default.
        translations = part.get(f"{field}_localizations") or {}
        form[f"{field}s"] = {locale: text for locale, text in translations.items() if text != part[field]}
    return form
