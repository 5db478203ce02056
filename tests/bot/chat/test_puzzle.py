import re

from bot.games.clock import Calendar
from rules import puzzle
from rules.odds import odds


async def test_the_puzzle_from_its_first_question_to_the_board(room):
    positions = puzzle.positions(Calendar().day(room.env.now().timestamp()))
    screen = await room.slash(room.ada, "puzzle")
    assert screen.private
    for index, position in enumerate(positions):
        assert screen.hands == [position.up.short, " ".join(card.short for card in position.cards)]
        assert list(screen.buttons) == [move.label for move in position.moves]
        assert screen.rows[1] == ["Next"]
        best = odds(position).best
        chosen = best if index else next(move for move in position.moves if move is not best)
        await room.press(room.ada, screen, chosen.label)
        assert f"The best move is **{best.label}**" in screen.text
        assert ("Right!" if index else "Wrong.") in screen.text
        if index < 4:
            assert list(screen.buttons) == ["Next"]
            await room.press(room.ada, screen, "Next")
    assert screen.text.startswith("### 🧩 Blackjack puzzle 1 · 4/5\n❌✅✅✅✅\n🔥 1 day in a row")
    assert list(screen.buttons) == ["Share", "Practice"]
    shared = await room.press(room.ada, screen, "Share")
    assert not shared.private
    assert "4/5\n❌✅✅✅✅" in shared.text
    assert shared.hands == []
    assert not re.search("Hit|Stand|Double|Split|Surrender", shared.text)
    assert list(screen.buttons) == ["Practice"]
    assert "question 1 of 5" in (await room.press(room.ben, shared, "Play the puzzle")).text
    assert list((await room.slash(room.ada, "puzzle")).buttons) == ["Practice"]
    assert "`1st` Ada · **4**" in (await room.slash(room.ben, "highscores", board="puzzle")).text
