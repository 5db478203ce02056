from collections import Counter

import pytest

from rules import CLASSIC
from rules.hand import total
from rules.situations import Dice, Situation, deal, worth_asking


def test_every_situation_is_dealt_from_one_pack_as_it_might_be_played():
    dice = Dice("test")
    for situation in worth_asking():
        position = deal(CLASSIC, situation, dice)
        assert Situation(tuple(sorted(card.value for card in position.cards)), position.up.value) == situation
        assert len({*position.cards, position.up}) == len(position.cards) + 1
        assert all(total(position.cards[:size]) < 18 for size in range(len(position.cards)))
        assert len(position.moves) > 1


@pytest.mark.parametrize("choose", [Dice.pick, lambda dice, situations: dice.by_weight(situations)[0]])
def test_chances_are_in_proportion_to_weight(choose):
    dice, situations = Dice("test"), [Situation(values, 5) for values in [(8, 8), (6, 10), (2, 4, 10)]]
    chosen = Counter(choose(dice, situations) for _ in range(4000))
    for situation in situations:
        share = situation.weight / sum(other.weight for other in situations)
        assert chosen[situation] / 4000 == pytest.approx(share, abs=0.025)
