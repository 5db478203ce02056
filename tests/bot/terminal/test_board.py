import pytest

from bot.terminal import get_high_score_index, insert_high_score, output_high_scores

FULL = [("Ada", 9), ("Bob", 7), ("Cy", 7), ("Di", 4), ("Ed", 2)]


@pytest.mark.parametrize(("score", "index"), [(10, 0), (9, 1), (7, 3), (3, 4), (2, -1), (1, -1)])
def test_index_on_a_full_board(score, index):
    assert get_high_score_index(FULL, score) == index


@pytest.mark.parametrize(("score", "index"), [(1, 0), (0, -1), (-1, -1)])
def test_index_on_an_empty_board(score, index):
    assert get_high_score_index([], score) == index


@pytest.mark.parametrize(
    ("name", "score", "index", "board"),
    [
        ("Flo", 7, 3, "Ada9 Bob7 Cy7 Flo7 Di4"),
        ("Di", 8, 1, "Ada9 Di8 Bob7 Cy7 Ed2"),
        (" Ed ", 3, 4, "Ada9 Bob7 Cy7 Di4 Ed3"),
        ("Bob", 7, -1, "Ada9 Bob7 Cy7 Di4 Ed2"),
        ("Ada", 5, -1, "Ada9 Bob7 Cy7 Di4 Ed2"),
        ("Flo", 2, -1, "Ada9 Bob7 Cy7 Di4 Ed2"),
    ],
)
def test_insert_keeps_five_and_one_row_a_player(name, score, index, board):
    scores = FULL.copy()
    assert insert_high_score(scores, name, score) == index
    assert " ".join(f"{name}{score}" for name, score in scores) == board


def test_a_name_cannot_drive_the_terminal(capsys):
    output_high_scores([("Ada", 12), ("\x1b[2J\n", 3)])
    assert capsys.readouterr().out == "High scores\n1. Ada    12\n2. ?[2J?  3\n"
