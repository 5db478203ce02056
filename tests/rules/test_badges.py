import pytest

from rules import CASINO
from rules.badges import FEATS, Badge, earned, feats_of, next_badges, reached
from tests.hands import played


@pytest.mark.parametrize(
    ("hand", "then", "moves", "feats"),
    [
        ("KS QS", "", "stand", ""),
        ("AH KS", "", "", "blackjacks"),
        ("JS AS", "", "", "blackjacks ace_and_jack_of_spades"),
        ("JH AS", "", "", "blackjacks"),
        ("2S 3S", "4S 5S 6S", "hit hit hit stand", "five_card_wins"),
        ("2S 3S", "4S 5S 5D", "hit hit hit stand", ""),  # A draw.
        ("2S 3S", "5S KS", "hit hit stand", ""),
        ("8S 6D", "7C", "hit", "six_seven_eight"),
        ("8S 6D", "7C", "double", "six_seven_eight"),
        ("8S 2D", "4C 7C", "hit hit", ""),
        ("7S 7D", "7C", "hit", "three_sevens"),
        ("7S 7D", "7C KD 7H", "split hit stand", "three_sevens"),
        ("AS AD", "KS KD", "split", "splits_won"),  # 21 after a split is no blackjack.
        ("AS AD", "KS 8D", "split", ""),
    ],
)
def test_the_feats_of_a_seat_against_19(hand, then, moves, feats):
    round = played(hand, dealer="10H 9H", then=then, moves=moves, rules=CASINO, bet=10)
    assert feats_of(round.view().seats[0]) == ["hands", *feats.split()]


@pytest.mark.parametrize("feat", FEATS)
def test_counting_one_at_a_time_reaches_each_step_once_and_in_order(feat):
    steps = FEATS[feat].steps
    one_at_a_time = [badge for count in range(steps[-1] + 5) for badge in reached(feat, count, count + 1)]
    assert one_at_a_time == earned({feat: steps[-1] + 5}) == [Badge(feat, step) for step in steps]


def test_the_next_badge_of_each_feat_that_has_one_left():
    ahead = dict(next_badges({"hands": 100, "matches_won": 25, "three_sevens": 2}))
    assert (ahead["hands"], ahead["days"]) == (250, 3)
    assert FEATS.keys() - ahead.keys() == {"matches_won", "three_sevens"}
