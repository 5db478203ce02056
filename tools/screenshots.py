"""Plays the demo in Chromium at phone width, and saves what players see.

python -m tools.screenshots                    the README's picture
python -m tools.screenshots FOLDER [LOCALE]    every kind of message instead, into FOLDER
"""

import asyncio
import hashlib
import io
import random
import re
import shutil
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Any
from unittest.mock import patch

from PIL import Image
from playwright.async_api import Page, async_playwright, expect

from bot.chat.language.words import _, speaking
from bot.cli.demo import PLAYERS, DemoPage, SimulatedBot, demo_server
from bot.games import Caller, Context, clicks, rounds, solo
from bot.store.queries.players import SavedPlayer
from bot.store.queries.rounds import SavedRound
from rules import Move, sealed_deck

README_PICTURE = Path(__file__).parent.parent / "docs" / "screenshot.png"
CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
SETTLE_MS = 500
SEED = 7
START = datetime(2026, 1, 1, 20, tzinfo=UTC)  # So that each run shows the same puzzle.


class Phone:
    def __init__(self, page: Page, demo: DemoPage) -> None:
        self.page, self.demo = page, demo
        self.last = page.locator("#channel-message-list article").last

    async def settle(self) -> None:
        await self.page.wait_for_timeout(SETTLE_MS)
        await self.page.wait_for_function("() => window.simcordPreview?.ready")
        await self.page.wait_for_function("() => [...document.images].every(image => image.naturalWidth)")

    async def slash(self, command: str, **options: object) -> None:
        await self.page.locator("#channel-composer-input").fill(f"/{command}")
        await self.settle()
        await self.page.keyboard.press("Tab")
        for name, value in options.items():
            await self.page.get_by_role("option", name=name).click()
            await self.page.keyboard.type(str(value), delay=20)
        before = await self.last.inner_text()
        await self.page.locator("#send-message").click()
        await expect(self.last).not_to_have_text(before, use_inner_text=True, timeout=60_000)
        await self.settle()

    async def press(self, label: str) -> None:
        await self.page.get_by_role("button", name=_(label), exact=True).last.click()
        await self.settle()

    async def press_first(self) -> None:
        await self.last.get_by_role("button", disabled=False).first.click()
        await self.settle()

    async def become(self, player: str) -> None:
        await self.page.locator("#viewer-picker").select_option(label=player)
        await self.settle()

    async def wait(self, seconds: float) -> None:
        await self.demo.pass_time(seconds)
        await self.settle()

    async def picture(self) -> Image.Image:
        await self.settle()
        await self.page.mouse.move(0, 0)
        await self.page.evaluate("document.activeElement.blur()")
        picture = Image.open(io.BytesIO(await self.last.screenshot()))
        # The page casts a shadow on the left, and rules a line below.
        return picture.crop((28, 0, picture.width, picture.height - 6))


@asynccontextmanager
async def phone(locale: str) -> AsyncIterator[Phone]:
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    async with demo_server(0, locale, START) as demo, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
        page = await browser.new_page(viewport={"width": 390, "height": 1100}, device_scale_factor=2)
        await page.goto(demo.url)
        await page.wait_for_timeout(2 * SETTLE_MS)
        yield Phone(page, demo)
        await browser.close()


@contextmanager
def dealing(values: list[int], decks: int = 1) -> Iterator[None]:
    """Within the block, a round gets a real secret whose deck starts with these values."""
    secrets = (hashlib.sha256(number.to_bytes(8)).digest() for number in count())
    secret = next(
        s for s in secrets if [c.value for c in sealed_deck(s, "", decks).cards[: len(values)]] == values
    )
    start = rounds.start

    async def start_with_the_secret(
        ctx: Context, players: list[SavedPlayer], bets: list[int], _secret: bytes, *rest: Any, **options: Any
    ) -> SavedRound:
        return await start(ctx, players, bets, secret, *rest, **options)

    with patch.object(rounds, "start", start_with_the_secret):
        yield


async def play_unseen(demo: DemoPage, name: str, hands: int) -> None:
    """Gives a player a history, in which they hit below 17 as the dealer does."""
    (player,), server = [viewer for viewer in demo.viewers if viewer.name == name], demo.channel.guild
    assert server and isinstance(demo.env.bot, SimulatedBot)
    games = demo.env.bot.games
    for number in range(hands):
        caller = Caller(server.id, player.id, name, number + 1, START.timestamp())
        round = (await games.run(solo.blackjack, caller)).round
        while not round.view.over:
            move = Move.HIT if round.view.seats[0].hands[0].total < 17 else Move.STAND
            scene = await games.run(clicks.move, caller, round.number, round.revision, move)
            assert isinstance(scene, solo.SoloScene)
            round = scene.round


def side_by_side(pictures: list[Image.Image], gap: int = 24) -> Image.Image:
    width, height = sum(picture.width + gap for picture in pictures) + gap, max(p.height for p in pictures)
    sheet = Image.new("RGB", (width, height + 2 * gap), pictures[0].getpixel((pictures[0].width - 1, 0)))
    for place, picture in enumerate(pictures):
        sheet.paste(picture, (gap + place * (picture.width + gap), gap))
    return sheet


async def main(folder: Path | None, locale: str) -> None:
    # Seeded secrets, so that each run shows the same hands.
    with speaking(locale), patch("bot.games.context.secrets", token_bytes=random.Random(SEED).randbytes):
        async with phone(locale) as ada:
            pictures = await highlights(ada)
            if folder:
                pictures |= await the_rest(ada)
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
        for name, picture in pictures.items():
            picture.save(folder / f"{name}.png")
    else:
        side_by_side([pictures[name] for name in ("badge", "match", "luck")]).save(
            README_PICTURE, optimize=True
        )


async def highlights(ada: Phone) -> dict[str, Image.Image]:
    """A won hand with a badge, a match at a table, and the picture of luck."""
    pictures = {"lobby": await ada.picture()}
    await play_unseen(ada.demo, "Cleo", 99)  # The next hand earns a badge.
    await ada.become("Cleo")
    with dealing([6, 10, 7, 9, 8]):
        await ada.slash("blackjack")
    pictures["hand"] = await ada.picture()
    await ada.press("Hit")
    await expect(ada.last).to_contain_text("🏅")
    pictures["badge"] = await ada.picture()
    await ada.slash("stats")
    pictures["stats"] = await ada.picture()
    await ada.press("Luck")
    pictures["luck"] = await ada.picture()
    await ada.slash("table")
    for player in PLAYERS[:2]:
        await ada.become(player)
        await ada.press("Join")
    pictures["table"] = await ada.picture()
    for _round in range(3):
        await ada.press("Deal")
        await everyone_stands(ada)
    pictures["round"] = await ada.picture()
    await ada.press("Deal")
    await ada.wait(8)
    pictures["match"] = await ada.picture()
    return pictures


async def everyone_stands(ada: Phone) -> None:
    while turn := re.search("👉 .*?(Ada|Ben|Cleo)", await ada.last.inner_text()):
        await ada.become(turn[1])
        await ada.press("Stand")


async def the_rest(ada: Phone) -> dict[str, Image.Image]:
    pictures = {}
    await everyone_stands(ada)
    await ada.become("Ada")
    with dealing([8, 6, 8, 10], decks=6):
        await ada.slash("blackjack", bet=100)
    pictures["casino"] = await ada.picture()
    await ada.press("Hint")
    pictures["hint"] = await ada.picture()
    await ada.slash("blackjack")
    for step, label in enumerate(("Split", "Stand", "Stand", "Review")):
        await ada.press(label)
        pictures[f"split{step}"] = await ada.picture()
    await ada.slash("puzzle")
    pictures["question"] = await ada.picture()
    await ada.press_first()
    pictures["answer"] = await ada.picture()
    await ada.slash("puzzle")
    for _question in range(3):
        await ada.press_first()
        await ada.press("Next")
    await ada.press_first()
    pictures["score"] = await ada.picture()
    for label in ("Share", "Practice"):
        await ada.press(label)
        pictures[label.lower()] = await ada.picture()
    await ada.slash("highscores")
    for label in ("This week", "Puzzle"):
        await ada.press(label)
        pictures[f"board-{label.split()[-1].lower()}"] = await ada.picture()
    for command in ("help", "verify", "rules", "daily", "balance", "settings", "chart", "privacy"):
        await ada.slash(command)
        pictures[command] = await ada.picture()
    await ada.press("Take a break")
    pictures["break"] = await ada.picture()
    await ada.slash("stats")
    pictures["stats-of-both-games"] = await ada.picture()
    await ada.press("Badges")
    pictures["badges"] = await ada.picture()
    await ada.slash("manage setup")
    pictures["overview"] = await ada.picture()
    await ada.press("Set up here")
    await ada.slash("manage setup")
    pictures["overview-when-on"] = await ada.picture()
    await ada.slash("manage tournament", minutes=5)
    pictures["tournament"] = await ada.picture()
    await ada.press("Play")
    pictures["entry"] = await ada.picture()
    await ada.press_first()
    pictures["tournament-hand"] = await ada.picture()
    await ada.wait(305)
    pictures["tournament-result"] = await ada.picture()
    return pictures


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]) if sys.argv[1:] else None, sys.argv[2] if sys.argv[2:] else "en-US"))
