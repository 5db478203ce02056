"""The text of highscores.txt, as the game writes it and as people and spreadsheets save it.

The game writes any title, and then one `name score` on each line, highest first. A name that could be misread
is quoted, as in CSV. It also reads these forms:

- Blank lines, and rows in any order. Of a player's several rows, the best counts.
- Tabs, a comma or a semicolon between the name and the score.
- A sign between them: `:`, `=`, `|`, `->` or a dash. A name can end in a sign, so it separates only if the
  file has several rows and all of them have it.
- The score first, as in `1400 Ada`, under a `score,name` header or in a file of several such rows.
- A spreadsheet's quoted cells, empty cells and `name,score` header.
- A title, which is a first line that does not end in a number. `Club 2025` is a row.

A row that could mean two things is refused. Examples are `Ada 1,200`, a third column, `1400 Ada` or
`Ada 5 wins` alone, and `Total,19` or `Ada,about 12` among rows with commas. JSON is refused too.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from bot.terminal.board import HighScore
from bot.terminal.names import clean_name

_SEPARATORS = " \t,;\xa0"
_LONGEST_ROW = 1000  # The patterns below could be slow on a longer line.
# A separator that is punctuation, and so could also be the end of a name.
_SIGN = r"(?P<sign>[-=]>|[-–—:=|])"
_SCORE = r'(?P<quote>"?)(?P<score>\d{1,18})(?:\.0+)?(?P=quote)'
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
# Ada 5, or Ada,5.
_PLAIN_ROW = re.compile(rf"(?P<name>.*?)(?<![\s,;])(?P<gap>[\s,;]+){_SCORE}")
# Ada: 5, or Ada|5. The dash in "Ada -5" is a minus, so that row does not match.
_SIGNED_ROW = re.compile(rf"(?P<name>.*?\S)\s*(?!(?<=\s)[-–—]\d){_SIGN}\s*{_SCORE}")
# 5 Ada, or 5: Ada.
_SCORE_FIRST_ROW = re.compile(rf"{_SCORE}(?:\s*{_SIGN}\s*|[\s,;]+)(?P<name>.+)")
_NAME_COLUMN = '"?(name|player)s?"?'
_SCORE_COLUMN = '"?(high ?)?(score|streak)s?"?'
_COLUMN_GAP = r"[-\s,;:=|]+"
# The names of the columns, or Excel's note of its separator.
_HEADER = re.compile(f"{_NAME_COLUMN}{_COLUMN_GAP}{_SCORE_COLUMN}|sep=", re.IGNORECASE)
_SCORE_FIRST_HEADER = re.compile(f"{_SCORE_COLUMN}{_COLUMN_GAP}{_NAME_COLUMN}", re.IGNORECASE)
# How JSON, or a list that Python printed, starts. A title such as "[Club] scores" does not match.
_JSON = re.compile(r"""[\[{(]\s*(["'\[\]{}(]|$)""")
_SCORE_IN_NAME = re.compile(r"[,;\t]\d+$")
_TOTAL = re.compile(r"(grand |sub)?totals?:?|sum:?|average:?", re.IGNORECASE)
_ONE_OF_EACH = "Write one name and one whole number. Quote a name that holds a separator."


class _Line(NamedTuple):
    number: int
    text: str

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Matches the whole line."""
        # A spreadsheet that took the whole row for one cell may have quoted it.
        return pattern.fullmatch(_unquote(self.text)) if len(self.text) <= _LONGEST_ROW else None


def parse_scores(text: str) -> tuple[str, list[HighScore]]:
    """The title, if any, and every row. Raises `ValueError` with the line that cannot be read."""
    numbered = enumerate(text.removesuffix("\x1a").split("\n"), start=1)  # DOS ends a file with Ctrl-Z.
    lines = [_Line(number, _trim(line)) for number, line in numbered if re.search(r'[^\s,;"]', line)]
    title = lines.pop(0).text if lines and _starts_with_title(lines) else ""
    rows = [line for line in lines if not _is_header(line)]
    has_score_first_header = any(line.match(_SCORE_FIRST_HEADER) for line in lines)
    if has_score_first_header and all(row.match(_SCORE_FIRST_ROW) for row in rows):
        scores = _read_score_first(rows)
    elif rows and all(map(_has_score_first, rows)):
        scores = _read_score_first(rows)
        _check_numbers_are_scores(rows, scores)
    else:
        scores = _read_name_first(rows)
    _check_no_total(rows, scores)
    return title, scores


def format_scores(title: str, scores: Iterable[HighScore]) -> str:
    """The text that `parse_scores` reads back as this title and these rows."""
    return "".join(f"{line}\n" for line in (title, *map(_format_row, scores)) if line)


def _format_row(row: HighScore) -> str:
    # Quotes go only around a name that could otherwise be read back as another.
    needs_quotes = (
        row.name != _trim(row.name)
        or row.name.startswith('"')
        or _SCORE_IN_NAME.search(row.name)
        or re.search(f"{_SIGN}$", row.name)
    )
    name = '"' + row.name.replace('"', '""') + '"' if needs_quotes else row.name
    return f"{name} {row.score}"


def _starts_with_title(lines: list[_Line]) -> bool:
    text = lines[0].text
    ends_in_number = text.rstrip('"')[-1:].isdecimal()
    if ends_in_number or _is_header(lines[0]) or _JSON.match(text):
        return False
    # With no rows under it, a line with a number in it may be the scores, in a form that we do not read.
    if len(lines) == 1:
        return not re.search(r"\d", text)
    return not all(map(_has_score_first, lines))


def _is_header(line: _Line) -> bool:
    return bool(line.match(_HEADER) or line.match(_SCORE_FIRST_HEADER))


def _has_score_first(line: _Line) -> bool:
    return bool(line.match(_SCORE_FIRST_ROW)) and not (line.match(_PLAIN_ROW) or line.match(_SIGNED_ROW))


def _read_score_first(rows: list[_Line]) -> list[HighScore]:
    scores = []
    for row in rows:
        match = row.match(_SCORE_FIRST_ROW)
        assert match
        with _errors_naming(row):
            if re.match(r"\d+\b", match["name"]):
                raise ValueError(_ONE_OF_EACH)
            scores.append(_high_score(match))
    return scores


def _check_numbers_are_scores(rows: list[_Line], scores: list[HighScore]) -> None:
    """Refuses rows that start with numbers, under no header, if those could be something else."""
    with _errors_naming(rows[0]):
        if len(rows) == 1:
            raise ValueError("It could be a title or a score. Remove it, or put the name first, as in: Ada 5")
        if [row.score for row in scores] == list(range(1, len(rows) + 1)):
            raise ValueError("The numbers could be places or scores. Put the name first, as in: Ada 5")


def _read_name_first(rows: list[_Line]) -> list[HighScore]:
    # A name may end in a sign, so "Ada: 5" is Ada's row only if several rows, and all, have that sign.
    signs = {match["sign"] if (match := row.match(_SIGNED_ROW)) else None for row in rows}
    all_signed = len(rows) > 1 and len(signs) == 1 and None not in signs
    all_commas = all("," in row.text for row in rows)
    # The game writes only a space before a score, so any other separator comes from a spreadsheet or by hand.
    separators = {
        mark for row in rows if (match := row.match(_PLAIN_ROW)) for mark in match["gap"] if mark in ",;\t"
    }
    scores = []
    for row in rows:
        with _errors_naming(row):
            if not all_signed and (match := row.match(_PLAIN_ROW)):
                _check_plain(match, all_commas, separators)
            elif match := row.match(_SIGNED_ROW):
                _check_signed(match, all_signed)
            else:
                raise ValueError("A row is a name and then a whole number, as in: Ada 5")
            scores.append(_high_score(match))
    return scores


def _check_plain(match: re.Match[str], all_commas: bool, separators: set[str]) -> None:
    """Refuses a row such as "Ada 5" or "Ada,5" if it could mean something else."""
    name, gap = match["name"], match["gap"].strip(" \xa0")
    if _QUOTED.fullmatch(name):
        return
    has_third_column = gap and re.search(rf"{gap[0]}(\S|\s*\d+$)", name)
    has_words_in_score = not gap and separators.intersection(name)  # As in "Ada,about 12" beside "Bob,7".
    if has_third_column or has_words_in_score or _SCORE_IN_NAME.search(name):
        raise ValueError(_ONE_OF_EACH)
    # "Ada 1,200" is Ada's 1200 among rows with spaces, and Ada 1's 200 among rows with commas.
    if re.search(r"\s\d+,0\d+$" if all_commas else r"\s\d+,(0\d+|\d{3})$", match.string):
        raise ValueError("Write the score without a comma, or put the name in quotes.")


def _check_signed(match: re.Match[str], all_signed: bool) -> None:
    """Refuses a row such as "Ada: 5" if it could mean something else."""
    name, sign = match["name"], re.escape(match["sign"])
    if _QUOTED.fullmatch(name):
        return
    has_third_column = re.search(rf"^\d+\s*{sign}|{sign}\s*\d+$", name)
    could_be_time_or_date = name[-1].isdecimal() and not all_signed  # As in "Saved 12:30".
    could_be_negative = match["sign"] == "-" and name[-1] in ":=|,;"  # As in "Ada:-5".
    if has_third_column or could_be_time_or_date or could_be_negative:
        raise ValueError(_ONE_OF_EACH)


def _check_no_total(rows: list[_Line], scores: list[HighScore]) -> None:
    """Refuses a spreadsheet's row of totals. "Total 19", as the game writes it, is a player."""
    all_quoted = all('"' in row.text for row in rows)
    for row, score in zip(rows, scores, strict=True):
        as_the_game_writes = row.text in (_format_row(score), f"{score.name} {score.score}")
        quoted_on_purpose = '"' in row.text and not all_quoted
        if _TOTAL.fullmatch(score.name) and len(rows) > 1 and not (as_the_game_writes or quoted_on_purpose):
            with _errors_naming(row):
                raise ValueError(
                    "It looks like a total. Remove it, or if it is a player, quote only that name."
                )


def _high_score(match: re.Match[str]) -> HighScore:
    return HighScore(clean_name(_unquote(match["name"])), int(match["score"]))


@contextmanager
def _errors_naming(line: _Line) -> Iterator[None]:
    """Adds the line's number and text to a `ValueError`."""
    try:
        yield
    except ValueError as error:
        shown = line.text if len(line.text) <= 80 else line.text[:80] + "..."
        raise ValueError(f"line {line.number}: cannot read {shown!r}. {error}") from None


def _trim(line: str) -> str:
    """Drops the empty cells that a spreadsheet puts around a row."""
    return line.strip().strip(_SEPARATORS)


def _unquote(field: str) -> str:
    quoted = _QUOTED.fullmatch(field)
    return quoted[1].replace('""', '"') if quoted else field
