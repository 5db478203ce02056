"""The text of highscores.txt, as the game writes it and as people and spreadsheets save it."""

import re
from collections.abc import Iterable

from bot.terminal.board import HighScore
from bot.terminal.names import clean_name

_SEPARATORS = " \t,;\xa0"
_LONGEST_ROW = 1000  # Keeps the patterns below quick on any file.
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_ROW = re.compile(r'(?P<name>.*?)(?P<gap>[\s,;]+)(?P<quote>"?)(?P<score>\d{1,18})(?:\.0+)?(?P=quote)')
# The names of the columns, or Excel's note of its separator.
_HEADER = re.compile(r'"?(name|player)s?[\s,;"]+(high ?)?(score|streak)s?"?|sep=', re.IGNORECASE)
_SCORE_IN_NAME = re.compile(r"[,;\t]\d+$")


def parse_scores(text: str) -> tuple[str, list[HighScore]]:
    """The title, if any, and every row. Raises `ValueError` with the line that cannot be read."""
    lines = enumerate(text.removesuffix("\x1a").split("\n"), start=1)
    rows = [(number, _trim(line)) for number, line in lines if re.search(r'[^\s,;"]', line)]
    first = rows[0][1] if rows else ""
    title = "" if first.rstrip('"')[-1:].isdecimal() or _HEADER.fullmatch(first) else first
    rows = [(number, row) for number, row in rows[bool(title) :] if not _HEADER.fullmatch(row)]
    commas = all("," in row for _, row in rows)
    scores = []
    for number, row in rows:
        try:
            scores.append(_parse_row(row, commas))
        except ValueError as error:
            shown = row if len(row) <= 80 else row[:80] + "..."
            raise ValueError(f"line {number}: cannot read {shown!r}. {error}") from None
    return title, scores


def format_scores(title: str, scores: Iterable[HighScore]) -> str:
    return "".join(f"{line}\n" for line in (title, *map(_format_row, scores)) if line)


def _format_row(row: HighScore) -> str:
    # Quotes go only around a name that would otherwise be read back as another.
    plain = (
        row.name == _trim(row.name) and not row.name.startswith('"') and not _SCORE_IN_NAME.search(row.name)
    )
    name = row.name if plain else '"' + row.name.replace('"', '""') + '"'
    return f"{name} {row.score}"


def _trim(line: str) -> str:
    """Drops the empty cells that a spreadsheet puts around a row."""
    return line.strip().strip(_SEPARATORS)


def _unquote(field: str) -> str:
    quoted = _QUOTED.fullmatch(field)
    return quoted[1].replace('""', '"') if quoted else field


def _parse_row(row: str, commas: bool) -> HighScore:
    # A spreadsheet that took the whole row for one cell may have quoted it.
    match = _ROW.fullmatch(_unquote(row)) if len(row) <= _LONGEST_ROW else None
    if match is None:
        raise ValueError("A row is a name and then a whole number, as in: Ada 5")
    name, gap, score = match["name"], match["gap"].strip(" \xa0"), match["score"]
    if not _QUOTED.fullmatch(name):
        if _SCORE_IN_NAME.search(name) or (gap and re.search(rf"{gap[0]}(\S|\s*\d+$)", name)):
            raise ValueError("Write one name and one whole number. Quote a name that holds a separator.")
        # "Ada 1,200" is Ada's 1200 among rows with spaces, and Ada 1's 200 among rows with commas.
        if re.search(r"\s\d+,0\d+$" if commas else r"\s\d+,(0\d+|\d{3})$", row):
            raise ValueError("Write the score without a comma, or put the name in quotes.")
    return HighScore(clean_name(_unquote(name)), int(score))
