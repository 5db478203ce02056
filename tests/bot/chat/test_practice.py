async def test_practice_goes_on_in_one_private_message(room):
    screen, positions = await room.slash(room.ada, "practice"), set()
    for _ in range(4):
        asked = screen.hands
        assert (await room.press(room.ada, screen, "Hit")).text.startswith(("✅", "❌"))
        assert screen.hands == asked
        assert (await room.press(room.ada, screen, "Next")).message.id == screen.message.id
        positions.add(tuple(asked))
    assert screen.private
    assert len(positions) == 4


async def test_a_real_mistake_is_practised_in_its_game_and_shows_progress(room, stack):
    stack("KS 6S", dealer="7H QH")
    await room.press(room.ada, await room.slash(room.ada, "blackjack"), "Stand")
    screen = await room.slash(room.ada, "practice")
    assert "Practice · Classic\n0 right in a row\n1 missed hand to learn\n-# A hand is learnt" in screen.text
    assert list(screen.buttons) == ["Hit", "Stand"]
    assert "1 right in a row" in (await room.press(room.ada, screen, "Hit")).text
    assert "Practice · Casino" in (await room.press(room.ada, screen, "Next")).text


async def test_insuring_is_one_habit_whatever_the_hand_and_can_be_practised(room, stack):
    for held in ("KS QS", "KS 9S"):
        stack(held, dealer="AH 7H")
        await room.press(room.ada, await room.slash(room.ada, "blackjack", bet=10), "Insure", "Stand")
    stats = await room.slash(room.ada, "stats")
    assert "**Insure** was chosen 2 times" in stats.text
    screen = await room.press(room.ada, stats, "Practice")
    assert list(screen.buttons) == ["Insure", "No insurance"]
    assert "Right!" in (await room.press(room.ada, screen, "No insurance")).text
