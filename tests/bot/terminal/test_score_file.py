import os
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest
from filelock import FileLock
from hypothesis import assume, example, given
from hypothesis import strategies as st

from bot.errors import Problem
from bot.terminal import HighScore, read_high_scores, write_high_scores
from bot.terminal.names import clean_name
from bot.terminal.score_file import save_score
from bot.terminal.score_text import format_scores, parse_scores

BOARD = [("Zoë King", 12), ("Agent 47", 3)]
TEXT = "Zoë King 12\nAgent 47 3\n"
FORMS = {
    "plain": TEXT,
    "crlf": "Zoë King 12\r\nAgent 47 3\r\n",
    "cr": "Zoë King 12\rAgent 47 3\r",
    "tabs": "Zoë King\t12\nAgent 47\t\t3\n",
    "commas": "Zoë King,12\nAgent 47, 3\n",
    "semicolons": "Zoë King;12\nAgent 47 ; 3\n",
    "mixed": "Zoë King 12\nAgent 47,3\n",
    "aligned": "  Zoë King   12 \n  Agent\xa047    3\n",
    "blank lines": "\n\nZoë King 12\n \t\nAgent 47 3\n\n",
    "no last newline": TEXT.rstrip(),
    "any order": "Agent 47 3\nZoë King 12\n",
    "title": "\nOur high scores!\n" + TEXT,
    "header": "Who,Wins\nZoë King,12\nAgent 47,3\n",
    "title and header": "Our high scores,\n,\nName,Score\nZoë King,12\nAgent 47,3\n",
    "quoted": '"name","score"\n"Zoë King","12"\n"",""\n"Agent 47",3\n',
    "score first under a header": "Our club\nScore,Name\n12,Zoë King\n3,Agent 47\n",
    "name first under the wrong header": "Score,Name\n" + TEXT,
    "quoted rows": '"Zoë King 12"\n"Agent 47 3"\n',
    "empty cells": "sep=;\n;Zoë King;12;;\n;;;;\n;Agent 47;3.00;;\n",
    "decomposed": "Zoe\u0308 King 12\nAgent 47 3\n",
    "a player twice": "Agent 47 1\n" + TEXT + "Zoë King 2\n",
    "zero": TEXT + "Bob 0\n",
    "one row with a sign": "Zoë King:12\nAgent 47 3\n",
    "signs and a header": "Our club\nName | Score\nZoë King | 12\nAgent 47 | 3\n",
    "signs and quotes": '"Zoë King": 12\n"Agent 47": 3\n',
}


@pytest.mark.parametrize("form", FORMS)
def test_forms(path, form):
    path.write_bytes(FORMS[form].encode())
    assert read_high_scores() == BOARD


@pytest.mark.parametrize("sign", [":", ": ", " : ", "=", " = ", "|", " | ", "-", " - ", " – ", "—", " -> "])
def test_a_sign_between_name_and_score(path, sign):
    path.write_text(f"Zoë King{sign}12\nAgent 47{sign}3\n", "utf-8")
    assert read_high_scores() == BOARD


@pytest.mark.parametrize("title", ["", "Our club\n", "Score,Name\n"])
@pytest.mark.parametrize("gap", [" ", "\t", ",", ": ", " - ", "|"])
def test_the_score_before_the_name(path, title, gap):
    path.write_text(f"{title}1400{gap}ada\n900{gap}Mary-Jane\n")
    assert read_high_scores() == [("ada", 1400), ("Mary-Jane", 900)]


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("Ada: 5\n", [("Ada:", 5)]),
        ("A- 5\nBob 3\n", [("A-", 5), ("Bob", 3)]),
        ("Ada: 5\nBob - 3\n", [("Ada:", 5), ("Bob -", 3)]),
        ("a:b 5\nc:1 3\n", [("a:b", 5), ("c:1", 3)]),
        ("Score;Name\n9;Agent 47\n", [("Agent 47", 9)]),
        ("21 Club\nAda 5\n", [("Ada", 5)]),
        ("Total 19\nAda,about 12\nTotal: 7\n", [("Total", 19), ("Ada,about", 12), ("Total:", 7)]),
        ('"Total",19\n"Ada,about" 12\nBob,7\n', [("Total", 19), ("Ada,about", 12), ("Bob", 7)]),
        ('"Total": 19\nBob: 7\n', [("Total", 19), ("Bob", 7)]),
        ("50 Cent 5\n2 Chainz 3\n", [("50 Cent", 5), ("2 Chainz", 3)]),
    ],
)
def test_a_name_or_a_title_may_hold_signs_and_numbers(path, text, board):
    path.write_text(text)
    assert read_high_scores() == board


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("1400 ada\n", "line 1: .* a title or a score"),
        ("Our club\n1 Ada\n2 Bob\n", "line 2: .* places or scores"),
        ("1,400 ada\n900 bob\n", "line 1: .* one name and one whole number"),
        ("1|Ada|5\n2|Bob|3\n", "line 1: .* one name and one whole number"),
        ("Ada,12\nBob,7\nTotal,19\n", "line 3: .* looks like a total"),
        ("Name;Score\nGrand Total:;19\nAda;12\nBob;7\n", "line 2: .* looks like a total"),
        ('"Ada",12\n"Bob",7\n"TOTAL",19\n', "line 3: .* looks like a total"),
        ("Ada: 12\nBob: 7\nSum: 19\n", "line 3: .* looks like a total"),
        ("12 Ada\n7 Bob\n19 Total\n", "line 3: .* looks like a total"),
        ("Ada,about 12\nBob,7\n", "line 1: .* one name and one whole number"),
        ("Bob;7\nAda; approx. 12\n", "line 2: .* one name and one whole number"),
        ("Bob\t7\nAda\t> 12\n", "line 2: .* one name and one whole number"),
        ("Ada 5\n3 Bob\n", "line 2: .* a name and then a whole number"),
    ],
)
def test_an_ambiguous_file_is_named_with_its_line(path, text, says):
    path.write_text(text)
    with pytest.raises(Problem, match=says):
        read_high_scores()


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ["Иван", "Светлана"]),
        ("shift_jis", ["佐々木", "さくら"]),
        ("gbk", ["李明", "王小红"]),
        ("cp949", ["김민수", "이서연"]),
    ],
)
def test_names_in_an_old_encoding_are_read_and_saved_as_utf_8(path, encoding, names):
    text = f"{names[0]} 12\n{names[1]} 3\n"
    path.write_text(text, encoding)
    assert read_high_scores(path) == [(names[0], 12), (names[1], 3)]
    save_score("Cy", 1, path)
    assert path.read_text("utf-8") == text + "Cy 1\n"


@pytest.mark.parametrize(
    "text",
    [
        '{"Ada": 5, "Bob": 3}',
        '[{"name": "Ada", "score": 5}]',
        '[["Ada", 5]]\nBob 3\n',
        '{\n  "Ada": 5\n}\n',
        "[]",
        "[('Ada', 5)]",
        '<scores><row name="Ada" score="5"/></scores>',
        "Ada 5 wins",
        "Ada (5)",
    ],
)
def test_scores_in_another_format_are_never_taken_for_a_title(path, text):
    path.write_text(text)
    with pytest.raises(Problem, match="line 1: cannot read"):
        save_score("Cy", 9, path)
    assert path.read_text() == text


@pytest.mark.parametrize("title", ["[Club] scores", "Season 2 scores", "(Our club)"])
def test_a_title_may_hold_brackets_and_numbers(title):
    assert parse_scores(f"{title}\n{TEXT}") == (title, BOARD)


@pytest.mark.parametrize("data", [b"Ada 5\n\nB\x1bob 3\n", "Ada 3".encode("utf-16-le")])
def test_a_file_that_is_not_text_is_refused_and_untouched(path, data):
    path.write_bytes(data)
    with pytest.raises(Problem, match=r"highscores\.txt"):
        save_score("Cy", 9, path)
    assert path.read_bytes() == data


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(path, encoding):
    path.write_text(TEXT, encoding)
    assert read_high_scores(path) == BOARD


@pytest.mark.parametrize("text", ["", "\n\n", "High scores\n"])
def test_a_file_with_no_rows(path, text):
    assert read_high_scores(path) == []
    path.write_text(text)
    assert read_high_scores(path) == []


def test_only_five_and_the_earlier_of_equals_first(path):
    path.write_text("a 1\nb 2\nc 1\nd 2\ne 1\nf 1\ng 3\n")
    assert [row.name for row in read_high_scores(path)] == list("gbdac")


def test_a_comma_among_commas_is_a_separator(path):
    path.write_text("Agent 47,120\nKing, Ada, 3\n")
    assert read_high_scores(path) == [("Agent 47", 120), ("King, Ada", 3)]


@pytest.mark.parametrize(
    "row",
    [
        "Bob",
        "Bob five",
        "7",
        "Bob7",
        "Bob -3",
        "Bob 3.5",
        "Bob 1,200",
        "Bob 3,00",
        "Bob;3,5",
        "1,Bob,3",
        "Bob;3;4",
        "Bob;1 200",
        "Bob\t3\t4",
        '"" 3',
        "B\u202eob 3",
        "Bob:-3",
        "Bob: -3",
        "Bob,-3",
        "Bob:3:4",
        "Bob:3.5",
        ":3",
        "Saved 12:30",
        "2025-01-31",
        pytest.param("x" * 61 + " 3", id="long name"),
        pytest.param("Bob " + "9" * 5000, id="long number"),
    ],
)
def test_a_bad_row_is_named_and_the_file_is_untouched(path, row):
    text = f"Ada 5\n\n{row}\n"
    path.write_text(text, "utf-8")
    for use in (read_high_scores, lambda: write_high_scores(BOARD), lambda: save_score("Cy", 9, path)):
        with pytest.raises(Problem, match=r"highscores\.txt, line 3: cannot read"):
            use()
    assert path.read_text("utf-8") == text


def test_a_first_line_that_ends_in_a_number_is_no_title(path):
    path.write_text("Ada -5\n")
    with pytest.raises(Problem, match="line 1"):
        read_high_scores(path)


def test_a_bad_row_under_a_header_is_no_title(path):
    path.write_text("name,score\nAda,n/a\nBob,3\n")
    with pytest.raises(Problem, match="line 2"):
        read_high_scores(path)


def test_a_file_over_1_mb_is_named_with_its_size(path):
    path.write_bytes(b"Ada 5\n" * 200_000)
    with pytest.raises(Problem, match="1,200,000 bytes"):
        save_score("Cy", 9, path)
    assert path.stat().st_size == 1_200_000


def test_a_write_keeps_the_title_and_tidies_the_rest(path):
    path.write_text("Our club\r\nname;score\r\nAgent 47;3\r\n", "utf-16")
    assert save_score("Zoë King", 12, path) == 0
    assert path.read_text("utf-8") == "Our club\n" + TEXT


@given(st.text() | st.text('a1 0,;".:-=>|\t\ufeff'), st.integers(1, 10**6))
@example("Ada,", 5)
@example("Ada 1,", 200)
@example("1,000", 5)
@example("42", 5)
@example("Total", 5)
@example("Total:", 5)
@example("Ada,about", 5)
@example("Ada:", 5)
@example('"Ada"', 5)
@example("name score", 5)
def test_every_name_comes_back_from_the_file(text, score):
    try:
        row = HighScore(clean_name(text), score)
    except ValueError:
        assume(False)
    assert parse_scores(format_scores("", [row, row])) == ("", [row, row])


def test_a_failed_write_leaves_the_old_file(path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path.write_text("Ada 5\n")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(Problem, match="No space left"):
        write_high_scores(BOARD)
    assert path.read_text() == "Ada 5\n"


def test_only_an_ordinary_file_is_replaced(path):
    path.mkdir()
    with pytest.raises(Problem, match="not an ordinary file"):
        write_high_scores(BOARD)


def test_a_lock_that_is_never_released_is_named(path, monkeypatch):
    monkeypatch.setattr("bot.terminal.score_file.LOCK_SECONDS", 0)
    with FileLock(f"{path}.lock"), pytest.raises(Problem, match="another game"):
        save_score("Ada", 1, path)


def test_games_at_once_lose_no_score(path):
    # Each save beats all the earlier ones, so the last five race for the whole board.
    names = [f"Player {number}" for number in range(1, 41)]
    with ProcessPoolExecutor(5, get_context("spawn")) as games:
        list(games.map(save_score, names, range(1, 41), [path] * 40))
    assert read_high_scores(path) == [(f"Player {number}", number) for number in range(40, 35, -1)]
