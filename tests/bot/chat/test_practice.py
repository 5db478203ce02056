async def test_practice_goes_on_in_one_private_message(room):
    screen, positions = await room.slash(room.ada, "practice"), set()
    for _ in range(6):
        asked = screen.hands
        assert "The best move is" in (await room.press(room.ada, screen, "Hit")).text
        assert screen.hands == asked
        assert (await room.press(room.ada, screen, "Next")).message.id == screen.message.id
        positions.add(tuple(asked))
    assert screen.private
    assert len(positions) == 6
