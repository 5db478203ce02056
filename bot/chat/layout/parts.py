"""What a message is made of, and the escaping of what users typed."""

import io
import re
import string
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum, auto
from functools import lru_cache

from discord import AllowedMentions, ButtonStyle, ComponentType, File, Object, ui
from msgspec import Struct

from bot.chat.art.cards import BARE, TEXT, Faces
from bot.chat.internals import Json, JsonView
from bot.chat.language.words import _
from bot.chat.layout.buttons import ButtonId

MAX_TEXT = 3_800  # Discord allows 4,000. The rest is for a tip, and for turning commands into links.
GREEN, GOLD, RED, GREY = 0x1F8B4C, 0xF1C40F, 0xC0392B, 0x80848E

# A phrase names a command as `/puzzle`. `as_typed` escapes a user's slashes, so their text never matches.
_COMMAND = re.compile(r"`/([a-z ]+)`")
_PICTURE_NAME = "picture.png"
_RIGHT_TO_LEFT = {"R", "AL", "AN"}
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


class SendAs(Enum):
    """How a reply is sent."""

    NEW = auto()  # A new message, for all to see.
    PRIVATE = auto()  # A new message, for the caller alone.
    EDIT = auto()  # An edit of the message that was clicked. For a command, the same as NEW.


class Button(Struct, frozen=True):
    """A button. Its `id` says what a press does."""

    label: str
    id: ButtonId
    style: ButtonStyle = ButtonStyle.secondary
    enabled: bool = True


class Attachment(Struct, frozen=True):
    """A picture that is uploaded with the message."""

    png: bytes
    alt_text: str


class Download(Struct, frozen=True):
    """A file that the reader can save. Ask `Request.may_attach_files` first."""

    name: str  # Discord allows only ASCII letters, digits, "_", "-" and "." here.
    content: bytes


ButtonRow = Sequence[Button]
Part = str | Attachment | Download | ButtonRow
Links = Mapping[str, str]  # By command, as in {"manage ban": "</manage ban:123>"}.


class Message(Struct, frozen=True):
    """Texts, rows of buttons, files and at most one picture, from the top. Empty parts are left out."""

    parts: Sequence[Part]
    send_as: SendAs
    colour: int = GREEN
    # The users whom its mentions ping, if it is a new message. An edit pings nobody.
    pings: Sequence[int] = ()

    def view(self, links: Links) -> ui.LayoutView:
        """The message as discord.py sends it, with each command that it names as a link."""
        components = [_component(part, links) for part in self.parts if part]
        box = {"type": ComponentType.container.value, "accent_color": self.colour, "components": components}
        return JsonView([box])

    def files(self) -> list[File]:
        """What to upload beside the view."""
        files = []
        for part in self.parts:
            if isinstance(part, Attachment):
                files.append(File(io.BytesIO(part.png), _PICTURE_NAME))
            elif isinstance(part, Download):
                files.append(File(io.BytesIO(part.content), part.name))
        return files

    def allowed_mentions(self) -> AllowedMentions:
        """Lets the message ping its `pings`, and no other user or role that it mentions."""
        users = [Object(user) for user in self.pings]
        return AllowedMentions(everyone=False, roles=False, users=users or False, replied_user=False)


def _component(part: Part, links: Links) -> Json:
    if isinstance(part, str):
        text = _COMMAND.sub(lambda named: links.get(named[1], named[0]), part)
        return {"type": ComponentType.text_display.value, "content": text}
    if isinstance(part, Attachment):
        picture = {"media": {"url": f"attachment://{_PICTURE_NAME}"}, "description": part.alt_text}
        return {"type": ComponentType.media_gallery.value, "items": [picture]}
    if isinstance(part, Download):
        return {"type": ComponentType.file.value, "file": {"url": f"attachment://{part.name}"}}
    return {"type": ComponentType.action_row.value, "components": [_button(button) for button in part]}


def _button(button: Button) -> Json:
    look = {"label": button.label, "style": button.style.value, "disabled": not button.enabled}
    return {"type": ComponentType.button.value, "custom_id": button.id.custom_id, **look}


def private(*parts: Part) -> Message:
    """A new message that only the caller sees."""
    return Message(parts, SendAs.PRIVATE)


def edited(text: str) -> Message:
    """Replaces the clicked message with a line of text."""
    return Message([text], SendAs.EDIT)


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
    """The length in UTF-16 units. Discord may count those or characters, and this is never less."""
    return len(text.encode("utf-16-le")) // 2


def fitted(write: Callable[[Faces], str], faces: Faces) -> str:
    """The text with these card faces, or with plainer ones if that would be too long for Discord."""
    for plainer in (faces, TEXT):
        text = write(plainer)
        if length(text) <= MAX_TEXT:
            return text
    return write(BARE)


def as_many_as_fit(opening: str, rows: Iterable[str]) -> str:
    """The opening and the rows under it, cut short with "…" if they would be too long for Discord."""
    text = opening
    for row in rows:
        if length(lines(text, row, "…")) > MAX_TEXT:
            return lines(text, "…")
        text = lines(text, row)
    return text


def lines(*texts: str | None) -> str:
    """One text on each line, without those that are empty."""
    return "\n".join(filter(None, texts))


def side_by_side(*texts: str | None) -> str:
    """Short labels side by side, without those that are empty."""
    return " · ".join(filter(None, texts))


def small(text: str) -> str:
    """A line in Discord's small grey type."""
    return f"-# {text}"


def heading(text: str) -> str:
    """A heading. Never end one in a name: Discord drops a final `#`, even an escaped one."""
    return f"### {text}"


def bold(text: str) -> str:
    return f"**{text}**"


def when(moment: float) -> str:
    """Discord shows this as "in 5 minutes", in the reader's language."""
    return f"<t:{int(moment)}:R>"


def date_and_time(moment: float) -> str:
    """Discord shows this as "1 January 2026 20:00", in the reader's language and time zone."""
    return f"<t:{int(moment)}:f>"
