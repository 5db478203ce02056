from bot.chat.messages.verify import hand_suggestions
from bot.games import solo, verify
from rules import seal
from tests.club import ADA, BEN


async def test_verify_reveals_finished_rounds_of_this_server_only(club):
    promised = (await club.run(verify.verify, ADA)).next_seal
    club.stack("KS QS", dealer="10H 9H")
    scene = await club.run(solo.blackjack, ADA)
    early = await club.run(verify.verify, ADA, scene.round.number)
    assert (early.finished, early.open_seals) == (None, {scene.round.number: promised})
    await club.press(ADA, scene, "stand")
    assert seal((await club.run(verify.verify, BEN, scene.round.number)).finished.secret) == promised
    assert not (await club.run(verify.verify, BEN, scene.round.number, server=999)).finished
    assert (await club.run(verify.verify, ADA)).next_seal != promised


async def test_a_long_history_is_suggested_from_any_number_down(club):
    first = (await club.play(ADA, "win", bet=10)).round.number
    await club.play(ADA, "lose " * 30)
    await club.play(ADA, "win", server=999)
    assert list(hand_suggestions(await club.run(verify.past_hands, ADA, None), None)) == [
        first + later for later in range(30, 5, -1)
    ]
    assert [hand.number for hand in await club.run(verify.past_hands, ADA, first + 1)] == [first + 1, first]
