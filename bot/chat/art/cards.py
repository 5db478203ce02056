"""Cards as application emojis, or as text until all of those are uploaded."""

import hashlib
from collections.abc import Mapping
from importlib.resources import files
from typing import NamedTuple

import discord

from bot.faults import log
from rules.cards import PACK, RANKS, SUIT_NAMES, Card

Faces = Mapping[Card | None, str]  # How to write each card. None is the one that lies face down.

# The code span and U+FE0E keep ♣ and ♠ from being drawn as dark emojis, which a dark theme hides.
TEXT: Faces = {None: "`??`", **{card: f"`{card.short}\ufe0e`" for card in PACK}}
BARE: Faces = {**TEXT, **{card: card.short for card in PACK}}

_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"


class Picture(NamedTuple):
    """A card's PNG."""

    card: Card | None  # None is the back of a card.
    image: bytes


def picture_name(card: Card | None) -> str:
    """A name such as ace_of_spades. It is in words because a screen reader speaks an emoji's name."""
    if card is None:
        return "face_down"
    return f"{_RANK_WORDS.split()[RANKS.index(card.rank)]}_of_{SUIT_NAMES[card.suit].lower()}"


def pictures() -> dict[str, Picture]:
    """Every picture, by emoji name. An emoji's image cannot be changed, so its name has the image's hash."""
    named = {}
    for card in TEXT:
        image = (files("bot.chat.art") / "pictures" / f"{picture_name(card)}.png").read_bytes()
        named[f"{picture_name(card)}_{hashlib.sha256(image).hexdigest()[:6]}"] = Picture(card, image)
    return named


class CardArt:
    """`faces` is how each card is written: as text at first, and as emojis once all of them exist."""

    def __init__(self) -> None:
        self.faces: Faces = TEXT

    async def load(self, client: discord.Client, upload: bool = False) -> bool:
        """Lists the emojis, uploads the missing ones if asked to, and says whether all are there."""
        wanted = pictures()
        held = {emoji.name: emoji for emoji in await client.fetch_application_emojis()}
        missing = [name for name in wanted if name not in held]
        if missing:
            if not upload:
                return False
            for name in missing:
                held[name] = await client.create_application_emoji(name=name, image=wanted[name].image)
            log.info("The card art is uploaded.")
        self.faces = {picture.card: str(held[name]) for name, picture in wanted.items()}
        return True
