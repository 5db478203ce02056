"""What a message is made of, and the escaping of what users typed."""

import io
import string
import unicodedata
from collections.abc import Callable, Hashable, Mapping, Sequence
from enum import Enum, auto
from functools import lru_cache

from discord import ButtonStyle, File, MediaGalleryItem, ui
from msgspec import Struct

from bot.chat import buttons
from bot.chat.buttons import ButtonId
from bot.chat.messages.words import _
from rules.cards import PACK, Card

MAX_TEXT = 4_000
GREEN, GOLD, RED, GREY = 0x1F8B4C, 0xF1C40F, 0xC0392B, 0x80848E

Faces = Mapping[Card | None, str]  # How to write each card. None is the one that lies face down.

# The code span and U+FE0E keep ♣ and ♠ from being drawn as dark emojis, which a dark theme hides.
TEXT: Faces = {None: "`??`", **{card: f"`{card.short}\ufe0e`" for card in PACK}}
BARE: Faces = {**TEXT, **{card: card.short for card in PACK}}

_MOST_FRAMES = 500
_PICTURE_NAME = "picture.png"
_RIGHT_TO_LEFT = {"R", "AL", "AN"}
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


class Place(Enum):
    """Where a reply goes."""

    NEW = auto()  # A new message, for all to see.
    PRIVATE = auto()  # A new message, for the caller alone.
    CLICKED = auto()  # In place of the message that was clicked. For a command, the same as NEW.


class Button(Struct, frozen=True):
    label: str
    id: ButtonId
    style: ButtonStyle = ButtonStyle.secondary
    enabled: bool = True


class Attachment(Struct, frozen=True):
    """A picture that is uploaded with the message."""

    png: bytes
    alt_text: str


ButtonRow = Sequence[Button]
Part = str | Attachment | ButtonRow


class Message(Struct, frozen=True):
    """Texts, rows of buttons and at most one picture, from top to bottom. Empty parts are left out."""

    parts: Sequence[Part]
    place: Place
    colour: int = GREEN

    def view(self) -> ui.LayoutView:
        """The message as discord.py sends it."""
        return _Frame(self).view

    def borrowed_view(self) -> ui.LayoutView:
        """The same at a fraction of the cost, but the next message of the same shape will overwrite it.

        So hand it straight to a call that reads it before it waits, as an interaction's first answer does.
        """
        parts = list(filter(None, self.parts))
        shape = (self.colour, *map(_shape, parts))
        frame = _frames.get(shape)
        if frame is None:
            if len(_frames) >= _MOST_FRAMES:
                _frames.clear()
            frame = _frames[shape] = _Frame(self)
        else:
            frame.fill(parts)
        return frame.view

    def files(self) -> list[File]:
        """What to upload beside the view."""
        return [
            File(io.BytesIO(part.png), _PICTURE_NAME) for part in self.parts if isinstance(part, Attachment)
        ]


class _Frame:
    """A view, whose texts and button ids can be replaced."""

    def __init__(self, message: Message) -> None:
        items = [_item(part) for part in message.parts if part]
        self.view = ui.LayoutView(timeout=None)
        self.view.add_item(ui.Container(*items, accent_colour=message.colour))
        # A stopped view is sent with its buttons, but discord.py does not keep it.
        self.view.stop()
        self._texts = [item for item in items if isinstance(item, ui.TextDisplay)]
        self._buttons = [item for item in self.view.walk_children() if isinstance(item, ui.Button)]

    def fill(self, parts: Sequence[Part]) -> None:
        """Takes the texts and ids of a message of the same shape."""
        texts, slots = iter(self._texts), iter(self._buttons)
        for part in parts:
            if isinstance(part, str):
                next(texts).content = part
            elif not isinstance(part, Attachment):
                for button in part:
                    next(slots).custom_id = buttons.write(button.id)


_frames: dict[Hashable, _Frame] = {}


def _shape(part: Part) -> Hashable:
    """All of a part that `_Frame.fill` leaves as it is."""
    if isinstance(part, str):
        return None
    if isinstance(part, Attachment):
        return part.alt_text
    return tuple([(button.label, button.style, button.enabled) for button in part])


def _item(part: Part) -> ui.Item[ui.LayoutView]:
    if isinstance(part, str):
        return ui.TextDisplay(part)
    if isinstance(part, Attachment):
        return ui.MediaGallery(MediaGalleryItem(f"attachment://{_PICTURE_NAME}", description=part.alt_text))
    row = ui.ActionRow[ui.LayoutView]()
    for button in part:
        custom_id = buttons.write(button.id)
        row.add_item(
            ui.Button(
                label=button.label, custom_id=custom_id, style=button.style, disabled=not button.enabled
            )
        )
    return row


def private(*parts: Part) -> Message:
    """A new message that only the caller sees."""
    return Message(parts, Place.PRIVATE)


def in_place(text: str) -> Message:
    """Replaces the clicked message with a line of text."""
    return Message([text], Place.CLICKED)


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


def player_name(name: str | None) -> str:
    """The name as typed. None is a player who has used /forgetme."""
    return _("A former player") if name is None else as_typed(name)


def length(text: str) -> int:
    """In UTF-16 units, the stricter way in which Discord may count."""
    return len(text.encode("utf-16-le")) // 2


def fitted(write: Callable[[Faces], str], faces: Faces, footer: str = "") -> str:
    """The text with these card faces, or with plainer ones if that would be too long for Discord."""
    for plainer in (faces, TEXT):
        text = write(plainer)
        # A character is one or two units long, so a short text needs no counting.
        if len(text) + len(footer) < MAX_TEXT // 2 or length(f"{text}\n{footer}") <= MAX_TEXT:
            return text
    return write(BARE)


def lines(*texts: str | None) -> str:
    """One text on each line, without those that are empty."""
    return "\n".join(filter(None, texts))


def facts(*texts: str | None) -> str:
    """Short labels side by side, without those that are empty."""
    return " · ".join(filter(None, texts))


def small(text: str) -> str:
    """A line in Discord's small grey type."""
    return f"-# {text}"


def heading(text: str) -> str:
    """Never end one in a name: Discord drops a final `#`, even an escaped one."""
    return f"### {text}"


def bold(text: str) -> str:
    return f"**{text}**"


def when(moment: float) -> str:
    """Discord shows this as "in 5 minutes", in the reader's language."""
    return f"<t:{int(moment)}:R>"
