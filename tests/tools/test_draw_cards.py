from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from rules.cards import PACK
from tools.draw_cards import FOLDER, file_name

NAMES = [file_name(card) for card in (*PACK, None)]


def test_the_set_is_complete_and_within_discords_limits() -> None:
    assert sorted(path.name for path in FOLDER.glob("*.png")) == sorted(NAMES)
    assert {"ace_of_clubs.png", "ten_of_hearts.png", "king_of_spades.png", "face_down.png"} < set(NAMES)
    for name in NAMES:
        assert (FOLDER / name).stat().st_size <= 256 * 1024
        with Image.open(FOLDER / name) as image:
            assert (image.format, image.size, image.mode) == ("PNG", (128, 128), "RGBA")
            assert image.getchannel("A").getpixel((0, 0)) == 0


@pytest.mark.parametrize("theme", ["#313338", "#ffffff"])
def test_every_two_cards_differ_by_shape_at_emoji_size(theme: str) -> None:
    greys = {}
    for name in NAMES:
        with Image.open(FOLDER / name) as image:
            shown = Image.alpha_composite(Image.new("RGBA", image.size, theme), image)
        greys[name] = np.asarray(shown.convert("L").resize((22, 22), Image.Resampling.LANCZOS), dtype=int)
    for one, other in combinations(NAMES, 2):
        # Red and black ink are about 50 greys apart, so only ink against paper counts.
        assert (abs(greys[one] - greys[other]) > 80).sum() >= 10, (one, other)
