"""Members, and the interactions that Discord sends for them."""

import asyncio
import copy
import itertools
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import getitem
from typing import Any

from discord import Permissions

from tools.loopback.screen import Json, Screen

APP_ID = "900000000000000001"
BOT_USER = {"id": APP_ID, "username": "Blackjack", "discriminator": "0", "avatar": None, "bot": True}
EPHEMERAL = 1 << 6
COMMAND, CLICK, TYPING, SUBMIT = 2, 3, 4, 5
MANAGE_SERVER = Permissions(manage_guild=True).value
# What everyone, the bot included, may do in a new server's text channel.
EVERYDAY = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    read_message_history=True,
    embed_links=True,
    attach_files=True,
).value

_SUBCOMMAND, _GROUP, _TEXT_INPUT = 1, 2, 4
_STAMP = "2026-01-01T00:00:00+00:00"
_serial = itertools.count()


def snowflake(ahead: float = 0) -> int:
    """A new id, stamped by a clock that is `ahead` seconds ahead of this machine's."""
    return (int((time.time() + ahead) * 1000) - 1420070400000) << 22 | next(_serial) % (1 << 22)


@dataclass
class Member:
    """A person, and where they are typing. `dataclasses.replace` gives the same person somewhere else."""

    name: str
    server: int | None = 1 << 22  # None is their direct messages with the bot, or the group chat below.
    id: int = field(default_factory=snowflake)
    locale: str = "en-US"
    server_locale: str = "en-US"
    permissions: int = 0
    app_permissions: int = EVERYDAY
    channel: int | None = None  # By default, everyone in a server shares one.
    group_chat: int | None = None  # Its id. A group chat is in no server, and implies a user install.
    user_install: bool = False  # They brought the app along to a server that lacks it.
    forced_private: bool = False  # Discord makes every new reply to them private.
    roles: tuple[int, ...] = ()
    channel_type: int = 0  # In a server. 0 is a text channel, 2 a voice channel, and 11 a thread.

    def user(self) -> Json:
        return {
            "id": str(self.id), "username": "u", "global_name": self.name, "discriminator": "0",
            "avatar": None,
        }  # fmt: skip


@dataclass(frozen=True)
class Channel:
    """A channel given as a command's option."""

    id: int
    app_permissions: int | None = EVERYDAY  # None if the bot is no member of the server.
    type: int = 0


Option = str | int | float | bool | Member | Channel
_OPTION_TYPES = {str: 3, int: 4, bool: 5, Member: 6, Channel: 7, float: 10}


class Message(dict[str, Any]):
    """A message as Discord holds it. Later edits change it in place."""

    allowed_mentions: Json | None = None  # Of its latest write. With None, every mention in it is a real one.
    pinged: Sequence[int] = ()  # The users whom it was allowed to notify. An edit notifies nobody.

    @property
    def screen(self) -> Screen:
        return Screen(self["components"], bool(self["flags"] & EPHEMERAL))


@dataclass
class Exchange:
    """One interaction, and what answered it."""

    payload: Json
    clicked: Message | None
    channel: str
    forced_private: bool = False
    sent_at: float = 0
    latency: float | None = None  # Until it was acknowledged.
    deferred: bool = False
    message: Message | None = None  # The last one that it sent or edited.
    original: Message | None = None  # The one that its token calls "@original".
    modal: Json | None = None
    suggestions: list[Json] | None = None
    files: dict[str, bytes] = field(default_factory=dict)  # By file name.
    shown: asyncio.Event = field(default_factory=asyncio.Event)
    # How Discord mishandles each attempt to answer: an HTTP status, an error code, or "drop".
    mishaps: list[int | str] = field(default_factory=list)

    @property
    def screen(self) -> Screen:
        assert self.message, "The interaction got no answer."
        return self.message.screen

    def without(self, *fields: str) -> "Exchange":
        """Leaves fields out of the payload, such as "channel.position"."""
        self.payload = copy.deepcopy(self.payload)
        for path in fields:
            *parents, name = path.split(".")
            del reduce(getitem, parents, self.payload)[name]
        return self


def interaction(
    member: Member, data: Json, clicked: Message | None = None, kind: int | None = None, ahead: float = 0
) -> Exchange:
    """An interaction that is ready to send: a click if it has a message, and otherwise a command."""
    number = snowflake(ahead)
    place = _whereabouts(member)
    payload: Json = place | {
        "id": str(number), "application_id": APP_ID, "type": kind or (CLICK if clicked else COMMAND),
        "data": data, "version": 1, "token": f"t{number}", "locale": member.locale, "entitlements": [],
        "app_permissions": str(member.app_permissions), "attachment_size_limit": 10 * 2**20,
    }  # fmt: skip
    payload["channel_id"] = place["channel"]["id"]
    if clicked:
        payload["message"] = dict(clicked)
    return Exchange(payload, clicked, payload["channel_id"], member.forced_private)


def _whereabouts(member: Member) -> Json:
    user = member.user()
    if member.group_chat:
        channel = {"id": str(member.group_chat), "type": 3, "name": "Friends", "owner_id": user["id"]}
        return {
            "user": user,
            "context": 2,
            "channel": channel,
            "authorizing_integration_owners": {"1": user["id"]},
        }
    installer = {"1": user["id"]} if member.user_install else {"0": str(member.server or 0)}
    if member.server is None:
        channel = {"id": str(member.id + 1), "type": 1, "recipients": [user]}
        return {"user": user, "context": 1, "channel": channel, "authorizing_integration_owners": installer}
    server = str(member.server)
    return {
        "guild_id": server, "guild_locale": member.server_locale, "context": 0,
        "guild": {"id": server, "locale": member.server_locale, "features": []},
        "authorizing_integration_owners": installer,
        "channel": _channel(member.channel or member.server + 1, server, member.channel_type),
        "member": _membership(member) | {"user": user},
    }  # fmt: skip


def _membership(member: Member) -> Json:
    roles = list(map(str, member.roles))
    return {"roles": roles, "joined_at": _STAMP, "flags": 0, "permissions": str(member.permissions)}


def _channel(number: int, server: str, kind: int) -> Json:
    """A partial channel. It lacks what a voice channel or a thread would add, as Discord's may."""
    return {"id": str(number), "type": kind, "guild_id": server, "name": "casino", "position": 0}


def command_data(member: Member, name: str, options: dict[str, Option], focused: str | None = None) -> Json:
    """`name` may hold a subcommand, as in "manage ban". `focused` is the option that is being typed."""
    given: list[Json] = []
    resolved: dict[str, Json] = {}
    for key, value in options.items():
        option: Json = {"name": key, "type": _OPTION_TYPES[type(value)], "value": value}
        if isinstance(value, Member):
            option["value"] = number = str(value.id)
            resolved.setdefault("users", {})[number] = value.user()
            if member.server and value.server == member.server:
                resolved.setdefault("members", {})[number] = _membership(value)
        elif isinstance(value, Channel):
            option["value"] = number = str(value.id)
            channel = _channel(value.id, str(member.server), value.type)
            channel["permissions"] = str(member.permissions)
            if value.app_permissions is not None:
                channel["app_permissions"] = str(value.app_permissions)
            resolved.setdefault("channels", {})[number] = channel
        if key == focused:
            option["focused"] = True
        given.append(option)
    top, *below = name.split()
    for word, kind in zip(reversed(below), (_SUBCOMMAND, _GROUP), strict=False):
        given = [{"name": word, "type": kind, "options": given}]
    return {"id": "1", "name": top, "type": 1, "options": given, "resolved": resolved}


def submit_data(modal: Json, typed: Iterator[str]) -> Json:
    """A modal as Discord sends it back, with its text boxes filled in order."""
    ids = itertools.count(1)

    def filled_in(part: Json) -> Json:
        filled: Json = {"type": part["type"], "id": part.get("id") or next(ids)}
        if part["type"] == _TEXT_INPUT:
            filled |= {"custom_id": part["custom_id"], "value": next(typed, "")}
        if "component" in part:
            filled["component"] = filled_in(part["component"])
        if "components" in part:
            filled["components"] = [filled_in(child) for child in part["components"]]
        return filled

    return {"custom_id": modal["custom_id"], "components": [filled_in(part) for part in modal["components"]]}


def blank_message(channel: str, ahead: float = 0) -> Message:
    return Message({
        "id": str(snowflake(ahead)), "channel_id": channel, "author": BOT_USER, "content": "", "embeds": [],
        "components": [], "attachments": [], "mentions": [], "mention_roles": [], "mention_everyone": False,
        "pinned": False, "tts": False, "type": 20, "flags": 0, "timestamp": _STAMP, "edited_timestamp": None,
    })  # fmt: skip
