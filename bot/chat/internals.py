"""Every use of a private or undocumented part of discord.py, each with its reason.

`tests/bot/chat/test_internals.py` fails if the library changes one of them.
"""
# ruff: noqa: SLF001

import logging
from collections.abc import Callable, Sequence
from typing import Any, cast

import discord
import yarl
from discord import ChannelType, InteractionType, app_commands, ui
from discord.backoff import ExponentialBackoff
from discord.ext import commands
from discord.gateway import ReconnectWebSocket
from discord.http import Route
from discord.shard import Shard

Json = dict[str, Any]

# When Discord fails an answer to an interaction, discord.py waits at least this long and sends it again.
FIRST_RETRY_SECONDS = 1


# Receiving events. discord.py requires fields that Discord may leave out, and one KeyError ends the client.

_GROUP_CHAT_CONTEXT = 2
_USUAL_FILE_LIMIT = 10 * 2**20
# What the bot reads of a clicked message. The rest can be partial, such as a thread that was started on it.
_MESSAGE_FIELDS = ("id", "flags")
_BLANK_MESSAGE = {"type": 0, "content": "", "components": []}
_BLANK_USER = {"id": 0, "username": "", "discriminator": "0", "avatar": None}
_BLANK_CHOSEN_CHANNEL = {
    "name": "",
    "permissions": 0,
    "parent_id": 0,
    "owner_id": 0,
    "member_count": 0,
    "message_count": 0,
    "thread_metadata": {"archived": False, "auto_archive_duration": 0, "archive_timestamp": None},
}


def receive_safely(client: commands.AutoShardedBot, report: Callable[[str, Exception], None]) -> None:
    """Has the client read any interaction that Discord may send, and survive any event that it cannot read.

    discord.py has no hook between an event's arrival and its parsing, so this replaces its parsers.
    """

    def receive_interaction(payload: Json) -> None:
        interaction = _read_interaction(client, payload)
        if interaction.type in (InteractionType.application_command, InteractionType.autocomplete):
            client.tree._from_interaction(interaction)
        client.dispatch("interaction", interaction)

    def guarded(event: str, parse: Callable[[Json], None]) -> Callable[[Json], None]:
        def parse_or_report(payload: Json) -> None:
            try:
                parse(payload)
            except Exception as error:
                report(f"Discord sent an event that could not be read ({event}), so it was skipped.", error)

        return parse_or_report

    parsers = client._connection.parsers
    parsers["INTERACTION_CREATE"] = receive_interaction
    parsers.update({event: guarded(event, parse) for event, parse in parsers.items()})


def _read_interaction(client: discord.Client, payload: Json) -> discord.Interaction[Any]:
    """Hands discord.py only what the bot uses, with blanks for whatever else it insists on.

    So the interaction's `channel` has only an id and a type, and its `message` only an id and flags.
    """
    server, channel = payload.pop("guild", None) or {}, payload.pop("channel", None) or {}
    message = payload.pop("message", None) or {}
    payload.pop("entitlements", None)
    payload.setdefault("guild_id", server.get("id"))
    payload.setdefault("attachment_size_limit", _USUAL_FILE_LIMIT)
    if channel.get("type") == ChannelType.group.value:
        payload.setdefault("context", _GROUP_CHAT_CONTEXT)
    if message:
        payload["message"] = _BLANK_MESSAGE | {key: message[key] for key in _MESSAGE_FIELDS if key in message}
    chosen_channels = payload.get("data", {}).get("resolved", {}).get("channels", {})
    for number, chosen in chosen_channels.items():
        given = {key: value for key, value in chosen.items() if value is not None}
        chosen_channels[number] = _BLANK_CHOSEN_CHANNEL | given

    interaction: Any = discord.Interaction(data=cast(Any, payload), state=client._connection)
    # Only a channel's id and type are sure to come, and a `PartialMessageable` needs no more.
    if channel_id := channel.get("id") or payload.get("channel_id") or message.get("channel_id"):
        kind = discord.enums.try_enum(ChannelType, channel["type"]) if "type" in channel else None
        interaction.channel = client.get_partial_messageable(int(channel_id), type=kind)
    return cast(discord.Interaction[Any], interaction)


def edit_interactions(client: discord.Client, edit: Callable[[Json], None]) -> None:
    """Has each interaction's payload edited before it is read. The demo adds what SimCord leaves out."""
    parsers = client._connection.parsers
    receive = parsers["INTERACTION_CREATE"]

    def edit_and_receive(payload: Json) -> None:
        edit(payload)
        receive(payload)

    parsers["INTERACTION_CREATE"] = edit_and_receive


async def application_info(client: discord.Client) -> discord.AppInfo:
    """Like `Client.application_info`, which needs an owner. Discord may name none, and the bot uses none."""
    application: Any = await client.http.application_info()
    return discord.AppInfo(client._connection, application | {"owner": _BLANK_USER, "team": None})


# Reading an interaction


def roles_of(user: discord.User | discord.Member) -> Sequence[int]:
    """The ids of a member's roles. `Member.roles` needs the server's roles in a cache, and we keep none."""
    return user._roles if isinstance(user, discord.Member) else ()


def manages_server(user: discord.User | discord.Member) -> bool:
    """Whether the caller, or a user chosen in an option, has Manage Server or Administrator here.

    Someone who is not in the server has neither. `Member.guild_permissions` would be wrong, because it
    needs the server's roles in a cache.
    """
    allowed = user.resolved_permissions if isinstance(user, discord.Member) else None
    return allowed is not None and (allowed.manage_guild or allowed.administrator)


def app_permissions_in(interaction: discord.Interaction, channel: int) -> discord.Permissions | None:
    """What the bot may do in a channel that an option names. None if the bot is no member of the server.

    Discord sends this with the channel, but discord.py does not read it.
    """
    allowed = cast(Json, interaction.data)["resolved"]["channels"][str(channel)].get("app_permissions")
    return None if allowed is None else discord.Permissions(int(allowed))


def typed_in_form(interaction: discord.Interaction) -> str:
    """The text in a form's one box. discord.py reads it only for a form that it has kept in memory."""
    (label,) = cast(Json, interaction.data)["components"]
    return str(label["component"]["value"])


def cog_of(command: app_commands.Command[Any, ..., Any]) -> object:
    """The cog whose method this command is, for a button that runs the command's own code."""
    return command.binding


# Sending


class JsonView(ui.LayoutView):
    """Components as Discord's own JSON. Building them from discord.py's items costs a tenth of a click."""

    def __init__(self, components: list[Json]) -> None:
        super().__init__(timeout=None)
        self._components = components
        self.stop()  # A stopped view is sent with its buttons, but discord.py does not keep it in memory.

    def to_components(self) -> list[Json]:
        return self._components

    def has_components_v2(self) -> bool:
        return True


async def request_commands(client: discord.Client, method: str, **options: Any) -> list[Json]:
    """Lists (GET) or overwrites (PUT) the application's commands.

    The tree's own methods cannot list translations, misread contexts, and drop other types of command.
    """
    route = Route(method, "/applications/{application_id}/commands", application_id=client.application_id)
    return cast(list[Json], await client.http.request(route, **options))


async def command_payloads(tree: app_commands.CommandTree[Any]) -> list[Json]:
    """The commands as `tree.sync` would send them, which discord.py offers no way to see."""
    if tree.translator:
        return [
            await command.get_translated_payload(tree, tree.translator) for command in tree.get_commands()
        ]
    return [command.to_dict(tree) for command in tree.get_commands()]


def own_user_request(client: discord.Client) -> tuple[str, dict[str, str]]:
    """The URL and headers that fetch the bot's user, for a caller who needs the answer's own headers."""
    headers = {"Authorization": f"Bot {client.http.token}", "User-Agent": client.http.user_agent}
    return Route("GET", "/users/@me").url, headers


# Connecting


def growing_delays() -> Callable[[], float]:
    """Gives random waits in seconds, whose ceiling doubles up to 1,024, as discord.py's own do."""
    return ExponentialBackoff().delay


class PatientShards(commands.AutoShardedBot):
    """A client whose shards wait for their turn to identify before they open a socket.

    discord.py's own hook comes when the socket is open, and it gives up on that socket after a minute.
    """

    async def wait_for_turn(self, shard: int) -> None:
        raise NotImplementedError

    async def launch_shard(self, gateway: yarl.URL, shard_id: int, *, initial: bool = False) -> None:
        await self.wait_for_turn(shard_id)
        await super().launch_shard(gateway, shard_id, initial=initial)
        # discord.py has no hook before it opens a socket again, and no way to choose a shard's class.
        self.shards[shard_id]._parent.__class__ = _PatientShard


class _PatientShard(Shard):
    _client: PatientShards

    async def reconnect(self) -> None:
        await self._client.wait_for_turn(self.id)
        await super().reconnect()

    async def reidentify(self, exc: ReconnectWebSocket) -> None:
        if not exc.resume:
            self._client.dispatch("shard_disconnect", self.id)  # discord.py would say so only after the wait.
            await self._client.wait_for_turn(self.id)
        await super().reidentify(exc)


# Logging

_NOISE = (
    "PyNaCl is not installed",
    "davey is not installed",
    "Guilds intent seems",
    "logging in using",
    "Application has an interaction endpoint",
)
_FAILED_SUGGESTION = "Ignoring exception in autocomplete"


def is_noise(record: logging.LogRecord) -> bool:
    """Whether this is a line from discord.py that does not apply to this bot, or that we word ourselves."""
    return str(record.msg).startswith(_NOISE)


def catch_failed_suggestions(report: Callable[[Exception], None]) -> Callable[[], None]:
    """Has `report` told why suggestions for an option failed, until the function that this returns is called.

    discord.py calls no error handler for them. It logs each traceback, with the user's and the server's ids.
    """

    def divert(record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, Exception) and str(record.msg).startswith(_FAILED_SUGGESTION):
            report(error)
            return False
        return True

    tree_log = logging.getLogger("discord.app_commands.tree")
    tree_log.addFilter(divert)
    return lambda: tree_log.removeFilter(divert)
