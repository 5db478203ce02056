"""The labels of the message that was clicked, which may be in the server's language and not the player's."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar

import discord

from bot.chat.language.words import _, speaking
from bot.chat.layout.buttons import tag_of

_clicked: ContextVar[discord.Message | None] = ContextVar("clicked", default=None)


@contextmanager
def answering(clicked: discord.Message | None) -> Iterator[None]:
    """Within the block, `label_on_screen` looks at this message."""
    before = _clicked.set(clicked)
    try:
        yield
    finally:
        _clicked.reset(before)


def label_on_screen(usual: str, *tags: str) -> str:
    """The label of the clicked message's button with one of these tags, or else the `usual` one."""
    message = _clicked.get()
    for button in _buttons(message.components if message else ()):
        if button.label and not button.label.startswith("✓") and tag_of(button.custom_id or "") in tags:
            return button.label
    return usual


def _buttons(components: Iterable[object]) -> Iterator[discord.Button]:
    for component in components:
        if isinstance(component, discord.Button):
            yield component
        yield from _buttons(getattr(component, "children", ()))


_buttons_locale: ContextVar[str | None] = ContextVar("buttons_locale", default=None)


@contextmanager
def buttons_in(locale: str | None) -> Iterator[None]:
    """Within the block, `label` names the buttons of a message that is in this language."""
    before = _buttons_locale.set(locale)
    try:
        yield
    finally:
        _buttons_locale.reset(before)


def label(phrase: str) -> str:
    """A button's label, as it is on the player's screen. Mark the phrase with `N_`."""
    locale = _buttons_locale.get()
    with speaking(locale) if locale else nullcontext():
        return _(phrase)
