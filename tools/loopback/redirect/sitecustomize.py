"""Points discord.py at the stand-in, refuses every other host, and shortens the waits that a test names.

Python imports this at start-up when its folder is on PYTHONPATH, so the bot needs no test hook.
"""

import json
import os
import pkgutil
import sys
from typing import Any

import yarl
from discord import gateway, http


def refuse_other_hosts(event: str, args: tuple[Any, ...]) -> None:
    if event == "socket.getaddrinfo":
        host = args[0]
    elif event == "socket.connect" and isinstance(args[1], tuple):
        host = args[1][0]
    else:
        return
    if host not in (None, "127.0.0.1"):
        raise OSError(f"This run stays on loopback: {host!r} refused")


def shorten(name: str, seconds: float) -> None:
    owner_name, _, attribute = name.rpartition(".")
    owner = pkgutil.resolve_name(owner_name)
    setattr(owner, attribute, (lambda *_: seconds) if callable(getattr(owner, attribute)) else seconds)


sys.addaudithook(refuse_other_hosts)
port = os.environ["LOOPBACK_DISCORD_PORT"]
http.Route.BASE = f"http://127.0.0.1:{port}/api"
gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/ws")
for name, seconds in json.loads(os.environ.get("LOOPBACK_WAITS", "{}")).items():
    shorten(name, seconds)
