import discord


async def test_the_weeks_board_and_the_buttons_between_boards(room, stack):
    stack("AS KS", dealer="10H 9H")
    await room.slash(room.ben, "blackjack")
    board = await room.slash(room.ada, "highscores")
    assert list(board.buttons) == ["This week", "Puzzle", "Chips", "Winners"]
    rows = board.rows
    assert (await room.press(room.ben, board, "Puzzle")).private
    await room.press(room.ada, board, "This week")
    assert (board.rows, list(board.buttons)) == (rows, ["All time", "Puzzle", "Chips", "Winners"])
    ends = int(discord.utils.parse_time("2026-01-05T00:00:00+00:00").timestamp())
    assert board.text.splitlines()[1:] == [
        "`1st` Ben · **1**",
        f"-# The week ends <t:{ends}:R>.",
    ]


async def test_the_callers_own_place_is_shown_below_the_five(room, stack):
    for number in range(6):
        stack("AS KS", dealer="10H 9H")
        await room.slash(last := room.member(f"Player{number}"), "blackjack")
    assert (await room.slash(last, "highscores")).text.endswith("`5th` Player4 · **1**\n\n`6th` You · **1**")
