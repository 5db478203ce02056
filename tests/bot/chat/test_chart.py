import re
import subprocess
import sys
from dataclasses import replace
from io import BytesIO
from itertools import groupby
from pathlib import Path

import discord
import pytest
from PIL import Image, ImageColor, ImageDraw

from bot.chat.art import chart as chart_picture
from bot.chat.art.chart import chart_png
from bot.chat.language.words import speaking
from bot.chat.layout.parts import SendAs
from bot.chat.messages.chart import chart_message
from bot.chat.replies.request import Request
from rules import CASINO, CLASSIC
from rules.chart import LETTERS, chart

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
        (CLASSIC, ["4-11 12 13-16 17-20", "12-17 18 19-20"]),
        (
            CASINO,
            [
                "4-8 9 10 11 12 13-14 15 16 17-20",
                "13-14 15-16 17 18 19-20",
                "2,2-3,3 4,4 5,5 6,6 7,7 8,8 9,9 10,10 A,A",
            ],
        ),
    ],
    ids=["classic", "casino"],
)
def test_labels(rules, labels):
    assert [" ".join(row.label for row in rows) for rows in chart_picture._parts(rules).values()] == labels


@pytest.mark.slow
def test_a_chart_with_more_rows_still_fits_a_phone():
    picture = opened(replace(CASINO, hit_soft_17=True))
    assert len(read_by_colour(picture)) > len(read_by_colour(opened(CASINO)))
    assert picture.height / picture.width <= 4 / 3


def test_a_picture_is_drawn_once():
    assert chart_png(CLASSIC) is chart_png(replace(CLASSIC))


def test_pillow_and_numpy_wait_until_a_picture_is_drawn():
    imports = "import sys, bot.chat.art.chart, bot.chat.art.luck"
    code = f"{imports}; sys.exit('PIL' in sys.modules or 'numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[3]).returncode == 0


def key(rules):
    return chart_message(rules, "picture", SendAs.PRIVATE).parts[0]


def test_the_key_comes_first_and_names_only_what_is_in_the_picture():
    assert re.findall(r"\*\*(\w+)\*\*\xa0", key(CASINO)) == ["H", "S", "P", "Dh", "Ds", "Rh"]
    assert "**Ds**\xa0Double if allowed, or else Stand" in key(CASINO)
    assert not re.search(r"\*\*R|Surrender", key(replace(CASINO, surrender=False)))
    assert not re.search("Double|Split|X,X", key(CLASSIC))


@pytest.mark.parametrize(
    "sentence",
    [
        "Hard 4 to 8: always hit.",
        "Hard 9: double against 3 to 6, otherwise hit.",
        "Hard 12: stand against 4 to 6, otherwise hit.",
        "Hard 16: surrender against 9, 10, an ace, stand against 2 to 6, otherwise hit. "
        "If Surrender is not allowed, choose Hit.",
        "Soft 18: double against 3 to 6, stand against 2, 7, 8, otherwise hit. "
        "If Double is not allowed, choose Stand.",
        "Two 9s: split against 2 to 6, 8, 9, otherwise stand.",
        "Two aces: always split.",
    ],
)
def test_the_chart_as_text(sentence):
    assert f"- {sentence}" in chart_message(CASINO, "text", SendAs.PRIVATE).parts[0].splitlines()


@pytest.mark.slow
@pytest.mark.parametrize("surrender", [False, True])
def test_the_text_where_the_dealer_hits_soft_17(surrender):
    rules = replace(CASINO, hit_soft_17=True, surrender=surrender)
    text = chart_message(rules, "text", SendAs.PRIVATE).parts[0]
    assert "Hard 11: always double." in text
    assert ("Two 8s: surrender against an ace, otherwise split." in text) == surrender


async def test_the_chart_is_a_private_picture_that_switches_game_in_place(room):
    chart = await room.slash(room.ada, "chart", game="classic")
    assert chart.private
    assert "best move" in chart.alt_texts[0]
    (classic,) = chart.message.attachments
    assert (await room.press(room.ada, chart, "Casino")).message.id == chart.message.id
    assert "casino game" in chart.text
    assert (chart.rows, list(chart.buttons)) == ([["Casino", "Classic", "As text"]], ["Classic", "As text"])
    (casino,) = chart.message.attachments
    assert (classic.size, casino.size) == (len(chart_png(CLASSIC)), len(chart_png(CASINO)))
    text = await room.press(room.ada, chart, "As text", "Classic")
    assert text.private
    assert "Hard 4 to 11: always hit." in text.text


def test_the_picture_holds_no_words_and_its_japanese_key_no_english(monkeypatch):
    written = []
    monkeypatch.setattr(
        ImageDraw.ImageDraw, "text", lambda draw, xy, text, *more, **how: written.append(text)
    )
    chart_png.__wrapped__(CASINO)
    assert set(filter(str.isalpha, written)) == set("HSDPRhsAX")
    with speaking("ja"):
        assert set(re.findall("[A-Za-z]{2,}", key(CASINO))) == {"Dh", "Ds", "Rh"}
        assert all(
            f"**{mark}**" in key(CASINO).replace("\u2060", "") for mark in chart_picture.MARKS.values()
        )


async def test_the_chart_is_the_casinos_only_for_someone_who_bets_here(room, stack):
    first = await room.slash(room.ada, "chart")
    assert ("classic game" in first.text, list(first.buttons)) == (True, ["Casino", "As text"])
    stack("AS KS", dealer="10H 9H")
    await room.slash(room.ada, "blackjack", bet=10)
    assert "casino game" in (await room.slash(room.ada, "chart")).text
    assert "classic game" in (await room.slash(room.ben, "chart")).text
    await room.slash(room.ada, "settings", chips=False)
    assert "classic game" in (await room.slash(room.ada, "chart")).text
    assert "casino game" in (await room.slash(room.ada, "chart", game="casino")).text


async def test_where_pictures_are_forbidden_the_chart_is_text(room, monkeypatch):
    monkeypatch.setattr(discord.Interaction, "app_permissions", discord.Permissions.none())
    chart = await room.slash(room.ada, "chart", game="classic")
    assert "Hard 4 to 11: always hit." in chart.text
    assert not chart.alt_texts


async def test_a_late_chart_carries_its_picture(room, stack, monkeypatch):
    stack("KS 6S", dealer="7H QH")
    await room.press(room.ada, await room.slash(room.ada, "blackjack"), "Stand")
    stats = await room.slash(room.ada, "stats")
    start = Request.start

    async def start_late(request, seconds_left):
        await start(request, seconds_left)
        await request._defer()

    monkeypatch.setattr(Request, "start", start_late)
    late = await room.ada.click(stats.message, label="Chart")
    (chart,) = late.followups
    assert [picture.size for picture in chart.attachments] == [len(chart_png(CLASSIC))]
