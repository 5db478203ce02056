"""Finds the cogs, and hands each click to the one that has declared its button."""

import importlib
import inspect
import pkgutil
from collections.abc import Awaitable, Callable

from bot.chat import cogs
from bot.chat.cogs.base import Cog
from bot.chat.layout.buttons import ButtonId, tag_of
from bot.chat.messages import notices
from bot.chat.replies.request import Request
from bot.faults import FaultLog


def all_cogs() -> list[type[Cog]]:
    """Every cog in this package."""
    for module in pkgutil.iter_modules(cogs.__path__, f"{cogs.__name__}."):
        importlib.import_module(module.name)
    return Cog.__subclasses__()


class ButtonRouter:
    """Routes a click by its button's id. discord.py's own callbacks would be lost in a restart."""

    def __init__(self, faults: FaultLog) -> None:
        self.by_tag: dict[str, tuple[type[ButtonId], Callable[[Request, ButtonId], Awaitable[None]]]] = {}
        self._faults = faults

    def add(self, cog: Cog) -> None:
        """Learns the cog's `on_press` methods."""
        for _, method in inspect.getmembers(cog, inspect.ismethod):
            for kind in getattr(method, "buttons", ()):
                for tag in kind.tags():
                    assert tag not in self.by_tag, f"Two kinds of button have the tag {tag}."
                    self.by_tag[tag] = kind, method

    async def route(self, request: Request) -> None:
        """Answers a click, or a form that has been filled in."""
        custom_id = request.interaction.custom_id or ""
        kind, handler = self.by_tag.get(tag_of(custom_id), (None, None))
        if kind and handler and (button := kind.read(custom_id)):
            await handler(request, button)
        else:
            self._faults.report("A button's id is malformed, or from another version.")
            await request.reply(notices.unknown_button())
