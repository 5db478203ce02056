async def test_a_reset_waits_for_its_confirmation(room, stack):
    stack("AS KS", dealer="10H 9H")
    await room.slash(room.ben, "blackjack")
    assert "choose `reset`" in (await room.slash(room.ada, "settings", player=room.ben)).text
    for label, ranked in [("Cancel", True), ("Reset streaks", False)]:
        question = await room.slash(room.ada, "settings", reset="streaks")
        assert (await room.press(room.ada, question, label)).buttons == {}
        assert ("Ben" in (await room.slash(room.ada, "highscores")).text) == ranked


async def test_a_confirmation_expires(room, query):
    await room.slash(room.ben, "blackjack")
    question = await room.slash(room.ben, "forgetme")
    await room.env.advance_time(16 * 60)
    assert "expired" in (await room.press(room.ben, question, "Forget me")).text
    assert query("SELECT name FROM players") == [("Ben",)]
