import subprocess
import sys
from dataclasses import replace
from io import BytesIO
from itertools import groupby
from pathlib import Path

import pytest
from PIL import Image, ImageColor

from bot.chat.art import chart as chart_picture
from bot.chat.art.chart import LETTERS, chart_png
from rules import CASINO, CLASSIC
from rules.chart import chart

LETTER_OF_COLOUR = {
    ImageColor.getrgb(fill): LETTERS[move] for move, (fill, _) in chart_picture._COLOURS.items()
}


def opened(rules):
    return Image.open(BytesIO(chart_png(rules)), formats=["PNG"])


def read_by_colour(picture):
    """Each row of cells as letters, from the colour at the left of each cell."""
    lefts = [picture.width - 16 - 69 * cells + 9 for cells in range(10, 0, -1)]
    lines = [
        "".join(LETTER_OF_COLOUR.get(picture.getpixel((x, y)), "") for x in lefts)
        for y in range(picture.height)
    ]
    return [line for line, _ in groupby(lines) if len(line) == 10]


@pytest.mark.parametrize("rules", [CLASSIC, CASINO], ids=["classic", "casino"])
def test_the_cells_are_the_charts_with_equal_neighbours_merged(rules):
    found, expected = chart(rules), []
    for part in (found.hard, found.soft, found.pairs):
        rows = ["".join(LETTERS[move] for move in moves.values()) for moves in part.values()]
        expected += [row for row, _ in groupby(rows)]
    assert read_by_colour(opened(rules)) == expected


@pytest.mark.parametrize(
    ("rules", "labels"),
    [
        (CLASSIC, ["4-11 12 13-16 17-20", "A,A-A,6 A,7 A,8-A,9"]),
        (
            CASINO,
            [
                "4-8 9 10 11 12 13-14 15 16 17-20",
                "A,2-A,3 A,4-A,5 A,6 A,7 A,8-A,9",
                "2,2-3,3 4,4 5,5 6,6 7,7 8,8 9,9 10,10 A,A",
            ],
        ),
    ],
    ids=["classic", "casino"],
)
def test_labels(rules, labels):
    assert [" ".join(row.label for row in rows) for rows in chart_picture._parts(chart(rules))] == labels


@pytest.mark.slow
def test_a_chart_with_more_rows_still_fits_a_phone():
    picture = opened(replace(CASINO, hit_soft_17=True))
    assert len(read_by_colour(picture)) > len(read_by_colour(opened(CASINO)))
    assert picture.height / picture.width <= 4 / 3


def test_a_picture_is_drawn_once():
    assert chart_png(CLASSIC) is chart_png(replace(CLASSIC))


def test_pillow_and_numpy_wait_until_a_chart_is_drawn():
    code = "import sys, bot.chat.art.chart; sys.exit('PIL' in sys.modules or 'numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[3]).returncode == 0


async def test_the_chart_is_a_private_picture_with_alt_text_and_a_key(room):
    chart = await room.slash(room.ada, "chart", game="classic")
    assert chart.private
    assert "**H**\xa0Hit · **S**\xa0Stand\n" in chart.text
    (gallery,) = [part for part in chart.components[0]["components"] if "items" in part]
    assert "best move" in gallery["items"][0]["description"]
