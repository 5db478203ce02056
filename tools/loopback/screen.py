"""Reads a message as a player does: its text, its cards and its buttons."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from bot.chat.art.cards import picture_name
from rules.cards import PACK

Json = dict[str, Any]

_ROW, _BUTTON, _FILE = 1, 2, 13
_CARD = re.compile(r"(\w+[♣♦♥♠])|<:([a-z]+_of_[a-z]+)_\w+:\d+>")
_LINK = re.compile(r"</([a-z ]+):\d+>")
_FILE_NAME = re.compile(r"[A-Za-z0-9_.-]+")
_PICTURED = {picture_name(card): card.short for card in PACK}


@dataclass(frozen=True)
class Screen:
    components: list[Json]
    private: bool = False

    @property
    def text(self) -> str:
        """As it reads, with a link to a command as the command's name."""
        return _LINK.sub(r"`/\1`", self.markup)

    @property
    def markup(self) -> str:
        """As it is sent."""
        return "\n".join(part["content"] for part in _walk(self.components) if "content" in part)

    @property
    def buttons(self) -> dict[str, str]:
        """Label to custom_id, for those that can be pressed."""
        buttons = (part for part in _walk(self.components) if part["type"] == _BUTTON and "custom_id" in part)
        return {button["label"]: button["custom_id"] for button in buttons if not button.get("disabled")}

    @property
    def links(self) -> dict[str, str]:
        """Label to address, for the buttons that open a page."""
        return {part["label"]: part["url"] for part in _walk(self.components) if "url" in part}

    @property
    def alt_texts(self) -> list[str]:
        """What a screen reader says for each picture in a gallery."""
        items = (item for part in _walk(self.components) for item in part.get("items", []))
        return [item.get("description") or "" for item in items]

    @property
    def downloads(self) -> list[str]:
        """The names of the files that can be saved."""
        files = (part for part in _walk(self.components) if part["type"] == _FILE)
        return [file.get("name") or file["file"]["url"].rpartition("/")[2] for file in files]

    @property
    def button_grid(self) -> list[list[Json]]:
        return [part["components"] for part in _walk(self.components) if part["type"] == _ROW]

    @property
    def rows(self) -> list[list[str]]:
        return [[button["label"] for button in row] for row in self.button_grid]

    @property
    def hands(self) -> list[str]:
        """The face-up cards of each line that has any, as in "K♠ 7♥". The dealer's come first."""
        lines = (_CARD.findall(line) for line in self.text.splitlines())
        return [" ".join(text or _PICTURED[emoji] for text, emoji in line) for line in lines if line]

    def figure(self, label: str) -> int:
        (found,) = re.findall(rf"\b{label} (\d[\d,]*)", self.text)
        return int(found.replace(",", ""))

    def broken_limits(self) -> list[str]:
        """What Discord would refuse, and discord.py does not check."""
        parts = list(_walk(self.components))
        ids = [part["custom_id"] for part in parts if "custom_id" in part]
        limits = {
            "a custom_id is repeated": len(ids) != len(set(ids)),
            "a custom_id is over 100 characters": any(len(custom_id) > 100 for custom_id in ids),
            "a label is over 80 characters": any(len(part.get("label") or "") > 80 for part in parts),
            "an alt text is over 1,024 characters": any(len(text) > 1024 for text in self.alt_texts),
            "a file's name has an odd character": not all(map(_FILE_NAME.fullmatch, self.downloads)),
            "a row has no button, or over 5": any(not 1 <= len(row) <= 5 for row in self.rows),
            "over 40 components": len(parts) > 40,
            "over 4,000 characters": len(self.markup) > 4000,
        }
        return [limit for limit, broken in limits.items() if broken]


def _walk(components: list[Json]) -> Iterator[Json]:
    for part in components:
        yield part
        yield from _walk(part.get("components", []))
        if "accessory" in part:
            yield part["accessory"]
