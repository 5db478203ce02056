"""Plays the demo in Chromium at phone width, and saves what players see.

python -m tools.screenshots           the README's picture
python -m tools.screenshots FOLDER    every kind of message as well, into FOLDER
"""

import asyncio
import hashlib
import io
import shutil
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path
from unittest.mock import patch

from PIL import Image
from playwright.async_api import Page, async_playwright

from bot.cli.demo import demo_server
from rules import sealed_deck

README_PICTURE = Path(__file__).parent.parent / "docs" / "screenshot.png"
CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
SETTLE_MS = 700


class Phone:
    def __init__(self, page: Page) -> None:
        self.page = page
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
        await self.page.locator("#send-message").click()
        await self.settle()

    async def press(self, label: str) -> None:
        await self.page.get_by_role("button", name=label, exact=True).last.click()
        await self.settle()

    async def become(self, player: str) -> None:
        await self.page.locator("#viewer-picker").select_option(label=player)
        await self.settle()

    async def picture(self) -> Image.Image:
        await self.settle()
        await self.page.mouse.move(0, 0)
        await self.page.evaluate("document.activeElement.blur()")
        picture = Image.open(io.BytesIO(await self.last.screenshot()))
        return picture.crop((28, 0, *picture.size))  # The page's drawer casts a shadow on the left.


@asynccontextmanager
async def phone() -> AsyncIterator[Phone]:
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    async with demo_server() as (_, preview), async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
        page = await browser.new_page(viewport={"width": 390, "height": 1100}, device_scale_factor=2)
        await page.goto(preview.url)
        await page.wait_for_timeout(2 * SETTLE_MS)
        yield Phone(page)
        await browser.close()


def secret_dealing(values: list[int], decks: int = 1) -> bytes:
    """A real secret whose deck starts with these values, so that each run shows the same hands."""
    secrets = (hashlib.sha256(number.to_bytes(8)).digest() for number in count())
    return next(
        s for s in secrets if [c.value for c in sealed_deck(s, "", decks).cards[: len(values)]] == values
    )


def side_by_side(pictures: list[Image.Image], gap: int = 24) -> Image.Image:
    width, height = sum(picture.width + gap for picture in pictures) + gap, max(p.height for p in pictures)
    sheet = Image.new("RGB", (width, height + 2 * gap), pictures[0].getpixel((pictures[0].width - 1, 0)))
    for place, picture in enumerate(pictures):
        sheet.paste(picture, (gap + place * (picture.width + gap), gap))
    return sheet


async def main(folder: Path | None) -> None:
    solo = [secret_dealing([1, 10, 6, 8, 3]), secret_dealing([8, 6, 8, 10], decks=6)]
    with (
        patch("bot.games.context.new_secret", return_value=solo[0]),
        patch("bot.games.solo.new_secret", return_value=solo[1]),
        patch("bot.games.tables.new_secret", return_value=secret_dealing([10, 10, 10, 7], decks=6)),
    ):
        async with phone() as ada:
            await ada.slash("blackjack")
            hand = await ada.picture()
            await ada.press("Hit")
            await ada.press("Stand")
            result = await ada.picture()
            side_by_side([hand, result]).save(README_PICTURE, optimize=True)
            if folder:
                folder.mkdir(parents=True, exist_ok=True)
                await tour(ada, folder)


async def tour(ada: Phone, folder: Path) -> None:
    async def save(name: str) -> None:
        (await ada.picture()).save(folder / f"{name}.png")

    await ada.press("Review")
    await save("review")
    for command in ("highscores", "verify", "rules", "daily", "settings"):
        await ada.slash(command)
        await save(command)
    await ada.slash("blackjack", bet=100)
    await save("casino")
    await ada.press("Hint")
    await save("hint")
    await ada.slash("blackjack")
    for step, label in enumerate(("Split", "Stand", "Stand")):
        await ada.press(label)
        await save(f"split{step}")
    await ada.slash("stats")
    await save("stats")
    await ada.slash("table", bet=50)
    for friend in ("Ben", "Cleo"):
        await ada.become(friend)
        await ada.press("Join")
    await save("lobby")
    await ada.press("Deal")
    await save("table")
    for player in ("Ada", "Ben", "Cleo"):
        await ada.become(player)
        await ada.press("Stand")
    await save("table-result")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]) if sys.argv[1:] else None))
