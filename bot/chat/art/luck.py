"""A player's running result against the band of ordinary luck, as a picture for a phone.

It holds no words, so the text beside it says what its lines are.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from bot.chat.art.style import BAND, CORNER, DARK, GOLD, LIGHT, MARGIN, WIDTH, as_png
from rules.luck import Account

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageDraw import ImageDraw

_ZERO_LINE = "#8fa89d"

# Sizes in pixels.
_PANEL_HEIGHT = 340
_HEADER_HEIGHT = 56
_PLOT_LEFT, _PLOT_RIGHT = 4 * MARGIN, WIDTH - 2 * MARGIN
_PLOT_TOP, _PLOT_BOTTOM = _HEADER_HEIGHT + 2 * MARGIN, _PANEL_HEIGHT - 2 * MARGIN
_LINE_WIDTH = 7
_TEXT_SIZE = 46
# Pillow draws lines with jagged edges, so a plot is drawn this many times larger, and then reduced.
_ZOOM = 2


class Panel(NamedTuple):
    """One game."""

    casino: bool
    running: Sequence[Account]  # Before the first round, and after each.
    result: str  # The final result, as the player's language writes it.


def luck_png(panels: Sequence[Panel]) -> bytes:
    """The panels, from top to bottom. Call it off the event loop."""
    from PIL import Image

    picture = Image.new("RGB", (WIDTH, len(panels) * _PANEL_HEIGHT))
    for place, panel in enumerate(panels):
        picture.paste(_panel(panel), (0, place * _PANEL_HEIGHT))
    return as_png(picture)


def _panel(panel: Panel) -> "Image":
    from PIL import Image, ImageDraw, ImageFont

    large = Image.new("RGB", (_ZOOM * WIDTH, _ZOOM * _PANEL_HEIGHT), DARK)
    draw, font = ImageDraw.Draw(large), ImageFont.load_default(_ZOOM * _TEXT_SIZE)
    middle = MARGIN + _HEADER_HEIGHT / 2
    draw.rounded_rectangle(
        _zoomed(MARGIN, MARGIN, WIDTH - MARGIN, MARGIN + _HEADER_HEIGHT), _ZOOM * CORNER, BAND
    )
    (_draw_chip if panel.casino else _draw_card)(draw, 3 * MARGIN, middle)
    # The built-in font has no minus sign, and none of the special spaces that separate digits.
    result = " ".join(panel.result.replace("−", "-").split())
    draw.text(_point(_PLOT_RIGHT, middle), result, GOLD, font, anchor="rm", stroke_width=_ZOOM)
    zero = _draw_plot(draw, panel.running)
    draw.text(_point(_PLOT_LEFT - MARGIN, zero), "0", LIGHT, font, anchor="rm", stroke_width=_ZOOM)
    return large.reduce(_ZOOM)


def _draw_plot(draw: "ImageDraw", running: Sequence[Account]) -> float:
    """Returns the height at which it has drawn the line for 0."""
    results = [float(account.result) for account in running]
    highs = [account.expected + account.band for account in running]
    lows = [account.expected - account.band for account in running]
    highest, lowest = max(highs + results), min(lows + results)

    def height(value: float) -> float:
        return _PLOT_TOP + (_PLOT_BOTTOM - _PLOT_TOP) * (highest - value) / (highest - lowest)

    def points(values: Sequence[float]) -> list[tuple[float, float]]:
        step = (_PLOT_RIGHT - _PLOT_LEFT) / (len(values) - 1)
        return [_point(_PLOT_LEFT + step * hands, height(value)) for hands, value in enumerate(values)]

    draw.polygon(points(highs) + points(lows)[::-1], BAND)
    draw.line(points([0, 0]), _ZERO_LINE, _ZOOM * 2)
    draw.line(points([account.expected for account in running]), LIGHT, _ZOOM * 4, joint="curve")
    draw.line(points(results), GOLD, _ZOOM * _LINE_WIDTH, joint="curve")
    draw.circle(points(results)[-1], _ZOOM * (_LINE_WIDTH + 3), GOLD)
    return height(0)


def _draw_card(draw: "ImageDraw", x: float, y: float) -> None:
    """The mark of the classic game."""
    draw.rounded_rectangle(_zoomed(x - 16, y - 22, x + 16, y + 22), _ZOOM * 4, LIGHT)
    draw.polygon(_zoomed(x, y - 13, x + 10, y, x, y + 13, x - 10, y), DARK)


def _draw_chip(draw: "ImageDraw", x: float, y: float) -> None:
    """The mark of the casino game."""
    rim = _zoomed(x - 22, y - 22, x + 22, y + 22)
    draw.ellipse(rim, GOLD)
    for angle in range(0, 360, 60):
        draw.arc(rim, angle, angle + 20, DARK, _ZOOM * 7)
    draw.circle(_point(x, y), _ZOOM * 11, outline=DARK, width=_ZOOM * 2)


def _point(x: float, y: float) -> tuple[float, float]:
    return _ZOOM * x, _ZOOM * y


def _zoomed(*lengths: float) -> tuple[float, ...]:
    return tuple(_ZOOM * length for length in lengths)
