"""The frame around every message, and the escaping of what users typed."""

import string
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from discord import ui

from rules.cards import PACK, Card

MAX_TEXT = 4_000
FELT, GOLD, RED, GREY = 0x1F8B4C, 0xF1C40F, 0xC0392B, 0x80848E

Row = Sequence[ui.Button[ui.LayoutView]]
Faces = Mapping[Card | None, str]  # None is the card that lies face down.

# The code span and U+FE0E keep ♣ and ♠ from being drawn as dark emojis, which a dark theme hides.
TEXT: Faces = {None: "`??`", **{card: f"`{card.short}\ufe0e`" for card in PACK}}
_BARE: Faces = {**TEXT, **{card: card.short for card in PACK}}

_RIGHT_TO_LEFT = {"R", "AL", "AN"}
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


@lru_cache(maxsize=2048)
def as_typed(text: str) -> str:
    """Text that cannot ping, format, link, or reorder the line around it."""
    shown = "".join(map(_character, text))
    if any(unicodedata.bidirectional(character) in _RIGHT_TO_LEFT for character in text):
        return f"\u2068{shown}\u2069"
    return shown


def _character(character: str) -> str:
    if character in string.punctuation:
        return "\\" + character
    if unicodedata.bidirectional(character) in _DIRECTION_CONTROLS:
        return ""
    return " " if unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp") else character


def length(text: str) -> int:
    """In UTF-16 units, the stricter way in which Discord may count."""
    return len(text.encode("utf-16-le")) // 2


def fitted(write: Callable[[Faces], str], faces: Faces, footer: str = "") -> str:
    """The text with these card faces, or with plainer ones if that would be too long for Discord."""
    for plainer in (faces, TEXT):
        if length((text := write(plainer)) + footer) <= MAX_TEXT:
            return text
    return write(_BARE)


def panel(*parts: str | Row, colour: int = FELT) -> ui.LayoutView:
    """Texts and rows of buttons, from top to bottom. Empty parts are left out."""
    items = (ui.TextDisplay(part) if isinstance(part, str) else ui.ActionRow(*part) for part in parts if part)
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*items, accent_colour=colour))
    # A stopped view is sent with its buttons, but is not kept in memory.
    view.stop()
    return view


def notice(text: str) -> ui.LayoutView:
    return panel(text)


def lines(*texts: str | None) -> str:
    return "\n".join([text for text in texts if text])


def ordinal(place: int) -> str:
    suffix = "th" if 11 <= place % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place:,}{suffix}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def when(moment: float) -> str:
    """Discord shows this as a live countdown."""
    return f"<t:{int(moment)}:R>"
