"""Draws the cards that the bot uploads as emojis: `python -m tools.draw_cards`.

Discord shows an emoji at 22 px, so every length here is in those pixels. Straight strokes are centred on
whole numbers and about 2 wide, which keeps them sharp at that size.
"""

import re
from pathlib import Path

from PIL import Image, ImageDraw

from bot.chat.art.cards import picture_name
from rules.cards import PACK, Card

Point = tuple[float, float]

FOLDER = Path(__file__).resolve().parent.parent / "bot" / "chat" / "art" / "pictures"
SIZE = 128
SCALE = 64  # Pillow does not smooth edges, so we draw large and shrink.
PAPER, EDGE, BLACK, RED, BLUE = "#fffdf8", "#858a94", "#15171e", "#cf1124", "#1f4396"
CREAM, GOLD, SKY = "#fff3d1", "#d09a26", "#6f92dd"

# The path of the pen for each rank. These are our own, as a font's shapes change with its version.
RANK_PATHS = {
    "A": "M2.8 11.8 L5.7 3 6.3 3 9 11.8 M4 9.4 L8 9.4",
    "2": "M3.1 5.3 C3.3 2.1 8.9 2.1 8.9 5.5 8.9 7.8 5.3 9.3 3.1 12 L8.9 12",
    "3": "M3.3 3 L8.6 3 5.7 6.7 C7.6 6.7 9 7.7 9 9.4 9 12.5 4.3 12.9 3 10.9",
    "4": "M8 12 L8 3 7.3 3 2.8 9.3 2.8 9.7 9.3 9.7",
    "5": "M8.4 3 L3.9 3 3.5 7.2 C5.5 5.9 9 6.4 9 9.2 9 12.5 4.4 12.9 3.1 10.9",
    "6": "M6.9 3 L3.5 7.8 M3 9.3 C3 13 9 13 9 9.3 9 5.7 3 5.7 3 9.3",
    "7": "M3 3 L9 3 C7 5.8 5.6 8.6 5.1 12",
    "8": "M6 7.1 C2.5 7.1 2.5 2.9 6 2.9 9.5 2.9 9.5 7.1 6 7.1 2 7.1 2 12.1 6 12.1 10 12.1 10 7.1 6 7.1",
    "9": "M5.1 12 L8.5 7.2 M9 5.7 C9 2 3 2 3 5.7 3 9.3 9 9.3 9 5.7",
    "10": "M2.5 3.6 L3.2 3 3.2 11 M6.5 6 C6.5 1.9 11.1 1.9 11.1 6 L11.1 7.6 C11.1 12 6.5 12 6.5 7.6 L6.5 6",
    "J": "M5.5 3 L8 3 8 9.2 C8 13 3 13 3 9.7",
    "Q": "M3 7 C3 1.5 9.8 1.5 9.8 7 9.8 12.4 3 12.4 3 7 M6.2 8.8 L8 13",
    "K": "M3 3 L3 12 M8.7 3 L3 8.6 M5.3 6.6 L8.5 12",
}
# The right half of each suit, around its centre. Its features are exaggerated to survive at 11 px.
SUIT_PATHS = {
    "♣": "M0 -5.7 C2.7 -5.7 3.2 -2.6 .8 -1.3 L.5 .3 1 .4 C2.2 -1.7 5.2 -.7 5.2 1.6 5.2 4.2 2 4.7 .6 2.1 "
    ".6 3.6 1.1 4.6 2 5.4 L0 5.4",
    "♦": "M0 -5.8 C1.3 -3.6 2.8 -1.7 4.6 0 2.8 1.7 1.3 3.6 0 5.8",
    "♥": "M0 -1.1 C.7 -4.6 4.9 -4.2 4.9 -.7 4.9 1.7 1.8 3.2 0 5.6",
    "♠": "M0 -5.9 C1.4 -3.6 4.6 -2.3 4.6 .4 4.6 3 1.9 3.4 .6 1.9 .7 3.6 1.2 4.7 2.1 5.4 L0 5.4",
}


def trace(path: str) -> list[list[Point]]:
    """Turns SVG's move (M), line (L) and curve (C) commands into runs of closely spaced points."""
    runs: list[list[complex]] = []
    steps = [step / 100 for step in range(101)]
    for command, text in re.findall(r"([MLC])([^MLC]+)", path):
        numbers = [float(word) for word in text.split()]
        points = list(map(complex, numbers[::2], numbers[1::2]))
        if command == "M":
            runs.append([points.pop()])
        run = runs[-1]
        while points:
            a, b = run[-1], points.pop(0)
            if command == "L":
                run += [a + (b - a) * t for t in steps]
            else:
                c, d = points.pop(0), points.pop(0)
                run += [(1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d for t in steps]
    return [[(point.real, point.imag) for point in run] for run in runs]


def panel(pen: ImageDraw.ImageDraw, inset: float, colour: str) -> None:
    # The sliver left at each side parts the cards of a hand.
    box = (0.3 + inset, inset, 21.7 - inset, 22 - inset)
    pen.rounded_rectangle([length * SCALE for length in box], (3 - inset * 0.8) * SCALE, colour)


def pip(pen: ImageDraw.ImageDraw, suit: str, centre: Point, size: float, colour: str) -> None:
    [half] = trace(SUIT_PATHS[suit])
    outline = half + [(-x, y) for x, y in reversed(half)]
    pen.polygon(
        [((centre[0] + x * size) * SCALE, (centre[1] + y * size) * SCALE) for x, y in outline], colour
    )


def draw(card: Card | None) -> Image.Image:
    """Draws a card's face, or the back for None."""
    image = Image.new("RGBA", (22 * SCALE, 22 * SCALE))
    pen = ImageDraw.Draw(image)
    court = card is not None and card.rank in ("J", "Q", "K")
    panel(pen, 0, GOLD if court else EDGE)  # Without an edge, a card would melt into the light theme.
    panel(pen, 0.55, CREAM if court else PAPER)
    if card is None:
        panel(pen, 1.7, BLUE)
        for row in range(-4, 5):
            for column in range(-4, 5):
                if (row + column) % 2 == 0:
                    pip(pen, "♦", (11 + column * 1.75, 11 + row * 1.8), 0.24, SKY)
        # A round medallion, which nobody can take for a suit.
        for radius, colour in ((4.9, BLUE), (4.1, CREAM), (3.3, BLUE), (2.3, GOLD)):
            pen.circle((11 * SCALE, 11 * SCALE), radius * SCALE, colour)
    else:
        ink = RED if card.suit in "♦♥" else BLACK
        pip(pen, card.suit, (15.1, 14.9), 1, ink)
        for run in trace(RANK_PATHS[card.rank]):
            for x, y in run:
                pen.circle((x * SCALE, y * SCALE), 1.08 * SCALE, ink)
    return image.reduce(22 * SCALE // SIZE)


def file_name(card: Card | None) -> str:
    return f"{picture_name(card)}.png"


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for card in (*PACK, None):
        draw(card).save(FOLDER / file_name(card), optimize=True)


if __name__ == "__main__":
    main()
