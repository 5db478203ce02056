"""What the bot's pictures share. Each has its own dark ground, so it reads the same in every theme.

Pillow costs memory and start-up time, so it is imported only once somebody asks for a picture.
"""

from io import BytesIO
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

DARK, LIGHT, BAND, GOLD = "#12261f", "#ffffff", "#3a5a4d", "#f5c142"

# Sizes in pixels. A phone shows a picture at about a third of this.
WIDTH = 900
MARGIN = 16
CORNER = 7


def as_png(picture: "Image") -> bytes:
    png = BytesIO()
    picture.save(png, "PNG")
    return png.getvalue()
