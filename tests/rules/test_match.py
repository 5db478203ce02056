import pytest

from rules import CASINO
from rules.match import scorers, winner
from tests.hands import played


def test_each_seat_that_wins_scores_but_nobody_scores_alone():
    three = played("KS QS", "KD 9D", "KC QC", dealer="10H 9H", moves="stand stand stand")
    assert scorers(three.view()) == [0, 2]
    assert scorers(played("KS QS", dealer="10H 9H", moves="stand").view()) == []


@pytest.mark.parametrize(
    ("hand", "dealer", "then", "moves", "scores"),
    [
        ("9S 9D", "10H 9H", "2S 8D KS", "split double stand stand", False),  # Chips won, hands level.
        ("9S 9D", "10H 9H", "AS KD", "split stand stand stand", True),  # One win and one draw.
        ("KS 8S", "AH KH", "", "insure no_insurance", False),
    ],
)
def test_a_point_goes_by_hands_and_not_by_chips(hand, dealer, then, moves, scores):
    round = played(hand, "KC 7C", dealer=dealer, then=then, moves=moves, rules=CASINO, bet=10)
    assert round.over
    assert scorers(round.view()) == ([0] if scores else [])


@pytest.mark.parametrize(
    ("points", "seat"),
    [
        ([2, 0], None),
        ([2, 3], 1),
        ([3, 3], None),
        ([4, 3], 0),
        ([3, 1, 3], None),
        ([5, 1, 4], 0),
        ([3], None),
    ],
)
def test_a_win_takes_three_points_and_a_lead(points, seat):
    assert winner(points) == seat
