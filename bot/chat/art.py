"""Cards as application emojis, or as text until all of those are uploaded."""

import asyncio
import hashlib
from importlib.resources import files

import discord

from bot.chat.connections import DISCORD_FAULTS, describe
from bot.chat.messages.layout import TEXT, Faces
from bot.faults import FaultLog, log
from rules.cards import RANKS, SUIT_NAMES, Card

RETRY_SECONDS = (15, 60, 300)

_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"


def picture_name(card: Card | None) -> str:
    """Words, so that a screen reader speaks the emoji."""
    if card is None:
        return "face_down"
    return f"{_RANK_WORDS.split()[RANKS.index(card.rank)]}_of_{SUIT_NAMES[card.suit].lower()}"


def pictures() -> dict[str, tuple[Card | None, bytes]]:
    """By emoji name. An emoji's image cannot be changed, so its name carries the image's hash."""
    named = {}
    for card in TEXT:
        image = (files("bot.chat") / "cards" / f"{picture_name(card)}.png").read_bytes()
        named[f"{picture_name(card)}_{hashlib.sha256(image).hexdigest()[:6]}"] = card, image
    return named


class CardArt:
    def __init__(self) -> None:
        self.faces = TEXT

    async def upload(self, client: discord.Client) -> None:
        """Uploads whatever is missing, and keeps trying until nothing is."""
        faults, waits = FaultLog(), iter(RETRY_SECONDS)
        while self.faces is TEXT:
            try:
                self.faces = await _upload_missing(client)
            except DISCORD_FAULTS as error:
                faults.report(f"Cards are text until their art can be uploaded. {describe(error)}")
                await asyncio.sleep(next(waits, RETRY_SECONDS[-1]))


async def _upload_missing(client: discord.Client) -> Faces:
    held = {emoji.name: emoji for emoji in await client.fetch_application_emojis()}
    faces, uploaded = {}, 0
    for name, (card, image) in pictures().items():
        if name not in held:
            held[name] = await client.create_application_emoji(name=name, image=image)
            uploaded += 1
        faces[card] = str(held[name])
    if uploaded:
        log.info("The card art is uploaded.")
    return faces
