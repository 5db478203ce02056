"""The event loop that the bot runs on."""

import asyncio
from collections.abc import Coroutine
from importlib import import_module
from importlib.util import find_spec
from typing import Any


def run(main: Coroutine[Any, Any, None]) -> None:
    """On uvloop, if the `speed` extra brought it."""
    (import_module("uvloop") if find_spec("uvloop") else asyncio).run(main)
