import re

from bot.games.clock import HOUR, Calendar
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


async def test_the_board_and_the_days_post_count_those_whom_a_tie_leaves_out(room):
    await room.slash(room.ada, "manage announce", channel=room.channel, puzzle=True)
    best = odds(puzzle.positions(Calendar().day(room.env.now().timestamp()))[0]).best
    players = [room.member(f"Player{number}") for number in range(7)]
    for player in reversed(players):
        await room.press(player, await room.slash(player, "puzzle"), best.label)
    rows = [f"`1st` Player{number} · **1**" for number in (6, 5, 4, 3, 2)]
    board = await room.slash(players[0], "highscores", board="puzzle")
    assert board.text.splitlines()[1:9] == [*rows, "and 2 more", "", "`1st` You · **1**"]
    room.env.backend.advance_clock(26 * HOUR)
    await room.env.advance_time(59)
    assert room.posts()[-1].text.splitlines()[1:] == [*(f"{row}/5" for row in rows), "and 2 more"]
