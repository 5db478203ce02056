"""The strategy chart as a picture for a phone.

It holds no words, so one picture serves every language. The text beside it explains its marks and letters.
"""

from functools import lru_cache
from typing import NamedTuple

from bot.chat.art.style import BAND, CORNER, DARK, GOLD, LIGHT, MARGIN, WIDTH, as_png
from rules import Move, Rules, chart
from rules.chart import UP_CARDS, Choice, Holding

# The mark above each part: how an ace counts in it, or two equal cards.
MARKS = {Holding.HARD: "A=1", Holding.SOFT: "A=11", Holding.PAIR: "X,X"}

# The colours of each move's cell and letter. The letter alone tells the move, for colour-blind readers.
_COLOURS = {
    Move.HIT: ("#f4f1e8", DARK),
    Move.STAND: (GOLD, DARK),
    Move.DOUBLE: ("#1668b8", LIGHT),
    Move.SPLIT: ("#5fcfb0", DARK),
    Move.SURRENDER: ("#a8261c", LIGHT),
}

# Sizes in pixels.
_CELL_WIDTH = 69
_LABEL_WIDTH = WIDTH - 2 * MARGIN - len(UP_CARDS) * _CELL_WIDTH
_MOST_ROW_HEIGHT = 64
_MOST_HEIGHT = 1200  # Discord crops or shrinks a picture that is much taller than it is wide.
_GAP = 3  # Between cells.
_TEXT_SIZE = 35
_LETTER_SPACING = 3


class _Row(NamedTuple):
    label: str
    choices: tuple[Choice, ...]


@lru_cache(maxsize=32)
def chart_png(rules: Rules) -> bytes:
    """The chart for these rules. It can take over a second, so call it off the event loop."""
    from PIL import Image, ImageDraw, ImageFont

    parts = _parts(rules)
    lines, margins = sum(1 + len(rows) for rows in parts.values()), (1 + len(parts)) * MARGIN
    row_height = min(_MOST_ROW_HEIGHT, (_MOST_HEIGHT - margins) // lines)
    picture = Image.new("RGB", (WIDTH, lines * row_height + margins), DARK)
    draw, font = ImageDraw.Draw(picture), ImageFont.load_default(_TEXT_SIZE)

    def write(text: str, left: int, top: int, width: int, colour: str) -> None:
        """Centres text in a cell. The built-in font has no bold, so it is outlined and spaced out."""
        steps = [font.getlength(character) + _LETTER_SPACING for character in text]
        x, y = left + (width - sum(steps)) / 2, top + (row_height - _GAP) / 2
        for character, step in zip(text, steps, strict=True):
            draw.text((x, y), character, colour, font, anchor="lm", stroke_width=1)
            x += step

    columns = {up: MARGIN + _LABEL_WIDTH + index * _CELL_WIDTH for index, up in enumerate(UP_CARDS)}
    top = MARGIN
    for holding, rows in parts.items():
        band = (MARGIN, top, WIDTH - MARGIN - _GAP - 1, top + row_height - _GAP - 1)
        draw.rounded_rectangle(band, CORNER, BAND)
        write(MARKS[holding], MARGIN, top, _LABEL_WIDTH, LIGHT)
        for up, left in columns.items():
            write(up, left, top, _CELL_WIDTH, LIGHT)
        top += row_height
        for row in rows:
            write(row.label, MARGIN, top, _LABEL_WIDTH, LIGHT)
            for left, choice in zip(columns.values(), row.choices, strict=True):
                fill, ink = _COLOURS[choice.move]
                cell = (left, top, left + _CELL_WIDTH - _GAP - 1, top + row_height - _GAP - 1)
                draw.rounded_rectangle(cell, CORNER, fill)
                write(choice.letters, left, top, _CELL_WIDTH, ink)
            top += row_height
        top += MARGIN
    return as_png(picture)


def _parts(rules: Rules) -> dict[Holding, list[_Row]]:
    """Neighbouring rows with the same moves become one, such as `13-14`."""
    return {
        holding: [_Row(_label(holding, values), part[values[0]]) for values in chart.alike_rows(part)]
        for holding, part in chart.parts(rules).items()
    }


def _label(holding: Holding, values: list[int]) -> str:
    names = [chart.row_name(holding, value) for value in values]
    if holding is Holding.PAIR:
        names = [f"{rank},{rank}" for rank in names]
    return f"{names[0]}-{names[-1]}" if len(names) > 1 else names[0]
