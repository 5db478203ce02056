import pytest

from bot.games import chips, clicks, solo, tables
from rules import Move
from tests.club import ADA, refused


async def test_a_change_applies_from_the_next_round(club):
    club.stack("KS 8S", dealer="6H AH", then="4D")
    scene = await club.run(solo.blackjack, ADA, 100)
    await club.settings(hit_soft_17=True, surrender=False, hints=False, decks=8, chips=False)
    assert Move.SURRENDER in (await club.run(clicks.hint, ADA, scene.round.number, 0)).position.moves
    assert (await club.press(ADA, scene, "stand")).chips == 1_100
    for action, *arguments in [(solo.blackjack, 100), (tables.open_table, 100), (chips.daily,)]:
        with refused("CHIPS_OFF"):
            await club.run(action, ADA, *arguments)
    await club.settings(chips=True)
    club.stack("KS 8S", dealer="6H AH", then="4D")
    scene = await club.run(solo.blackjack, ADA, 100)
    assert scene.round.rules.decks == 8
    assert Move.SURRENDER not in scene.round.moves
    with refused("HINTS_OFF"):
        await club.run(clicks.hint, ADA, scene.round.number, 0)
    assert (await club.press(ADA, scene, "stand")).chips == 1_000


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"decks": 3}, "SETTING_OUT_OF_RANGE"),
        ({"min_bet": 20_000}, "LIMITS_CROSSED"),
        ({"max_bet": 0}, "SETTING_OUT_OF_RANGE"),
    ],
)
async def test_a_bad_setting_is_refused_with_its_companions(club, change, why):
    with refused(why):
        await club.settings(hints=False, **change)
    assert (await club.settings()).hints
