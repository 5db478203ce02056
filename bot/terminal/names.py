"""What a player may be called."""

import re
import unicodedata

MAX_LENGTH = 60
# Control codes, overrides of the text's direction, and bytes that were not text.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def clean_name(text: str) -> str:
    """The name with its spaces and accents normalised. Raises `ValueError` if it is not allowed."""
    name = unicodedata.normalize("NFC", " ".join(text.replace("\ufeff", "").split()))
    if not name:
        raise ValueError("A name needs at least one character.")
    if len(name) > MAX_LENGTH:
        raise ValueError(f"A name has at most {MAX_LENGTH} characters, not {len(name):,}.")
    if found := _UNPRINTABLE.search(name):
        raise ValueError(f"A name cannot hold the unprintable character {found[0]!r}.")
    return name


def printable(name: str) -> str:
    """Replaces unprintable characters with "?", for a name that was not checked, such as one from Discord."""
    return _UNPRINTABLE.sub("?", name)
