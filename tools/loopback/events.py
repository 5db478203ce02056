"""Members, and the interactions that Discord sends for them."""

import asyncio
import itertools
import time
from dataclasses import dataclass, field

from tools.loopback.screen import Json, Screen

APP_ID = "900000000000000001"
BOT_USER = {"id": APP_ID, "username": "Blackjack", "discriminator": "0", "avatar": None, "bot": True}
EPHEMERAL = 1 << 6
_STAMP = "2026-01-01T00:00:00+00:00"
_serial = itertools.count()


def snowflake() -> int:
    return (int(time.time() * 1000) - 1420070400000) << 22 | next(_serial) % (1 << 22)


@dataclass
class Member:
    name: str
    server: int = 1 << 22
    id: int = field(default_factory=snowflake)


@dataclass
class Exchange:
    """One interaction, and the message that answered it."""

    payload: Json
    clicked: Json | None
    sent_at: float = 0
    latency: float | None = None  # Until it was acknowledged.
    deferred: bool = False
    message: Json | None = None
    shown: asyncio.Event = field(default_factory=asyncio.Event)
    # How Discord mishandles each attempt to answer: an HTTP status, an error code, or "drop".
    mishaps: list[int | str] = field(default_factory=list)

    @property
    def screen(self) -> Screen:
        assert self.message, "The interaction got no answer."
        return Screen(self.message["components"], bool(self.message["flags"] & EPHEMERAL))


def interaction(member: Member, data: Json, clicked: Json | None = None) -> Exchange:
    number, server, channel = snowflake(), str(member.server), str(member.server + 1)
    user = {
        "id": str(member.id),
        "username": "u",
        "global_name": member.name,
        "discriminator": "0",
        "avatar": None,
    }
    payload: Json = {
        "id": str(number), "application_id": APP_ID, "type": 3 if clicked else 2, "data": data, "version": 1,
        "token": f"t{number}", "locale": "en-US", "channel_id": channel, "entitlements": [],
        "app_permissions": "0", "attachment_size_limit": 10 * 2**20, "guild_id": server, "context": 0,
        "guild": {"id": server, "locale": "en-US", "features": []},
        "authorizing_integration_owners": {"0": server},
        "channel": {"id": channel, "type": 0, "guild_id": server, "name": "casino", "position": 0},
        "member": {"user": user, "roles": [], "joined_at": _STAMP, "flags": 0, "permissions": "0"},
    }  # fmt: skip
    if clicked:
        payload["message"] = dict(clicked)
    return Exchange(payload, clicked)


def blank_message(channel: str) -> Json:
    return {
        "id": str(snowflake()), "channel_id": channel, "author": BOT_USER, "content": "", "embeds": [],
        "components": [], "attachments": [], "mentions": [], "mention_roles": [], "mention_everyone": False,
        "pinned": False, "tts": False, "type": 20, "flags": 0, "timestamp": _STAMP, "edited_timestamp": None,
    }  # fmt: skip
