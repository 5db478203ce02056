"""What a long copy tells whoever is waiting for it."""

from collections.abc import Callable

# The step's name, and the part of it that is done, from 0 to 1. None if that cannot be told.
Progress = Callable[[str, float | None], None]
COPYING, CHECKING, LOADING = "Copying", "Checking", "Loading"


def unwatched(step: str, done: float | None) -> None:
    """The default `Progress`, which shows nothing."""
