"""Names the buttons of another message, which may be in the server's language and not the player's."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar

from bot.chat.language.words import _, speaking

_buttons_locale: ContextVar[str | None] = ContextVar("buttons_locale", default=None)


@contextmanager
def buttons_in(locale: str) -> Iterator[None]:
    """Within the block, `label` names the buttons of a message that is in this language."""
    before = _buttons_locale.set(locale)
    try:
        yield
    finally:
        _buttons_locale.reset(before)


def label(phrase: str) -> str:
    """A button's label, in the language of `buttons_in` or else the spoken one. Mark the phrase with `N_`."""
    locale = _buttons_locale.get()
    with speaking(locale) if locale else nullcontext():
        return _(phrase)
