import re

from bot.games.clock import day_of
from rules import puzzle
from rules.odds import odds


async def test_the_puzzle_from_its_first_question_to_the_board(room):
    positions = puzzle.positions(day_of(room.env.now().timestamp()))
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
    assert "already" in (await room.press(room.ada, screen, "Share")).text
    assert list((await room.slash(room.ada, "puzzle")).buttons) == ["Practice"]
    assert "`1st` Ada · **4**" in (await room.slash(room.ben, "highscores", board="puzzle")).text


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


async def test_the_chart_is_a_private_picture_with_alt_text_and_a_key(room):
    chart = await room.slash(room.ada, "chart", game="classic")
    assert chart.private
    assert "**H**\xa0Hit · **S**\xa0Stand\n" in chart.text
    (gallery,) = [part for part in chart.components[0]["components"] if "items" in part]
    assert "best move" in gallery["items"][0]["description"]


async def test_stats_judge_both_games_and_name_the_costliest_habit(room, stack):
    for held, bet in [("KS 6S", 10), ("KS 6S", None), ("9S 7S", 30), ("KS 4S", None)]:
        stack(held, dealer="7H QH")
        await room.press(
            room.ada, await room.slash(room.ada, "blackjack", **{"bet": bet} if bet else {}), "Stand"
        )
    stats = await room.slash(room.ben, "stats", player=room.ada)
    assert "**Net chips −40**\n**Best moves 0%**: 0 of 2 in the last 2 hands." in stats.text
    assert stats.text.endswith("Standing on 16 against a 7: 3 times")


async def test_stats_show_a_name_as_typed_and_a_balance_before_any_bet(room):
    await room.slash(player := room.member("C#"), "daily")
    stats = await room.slash(player, "stats")
    assert stats.figure("Chips") == 1_500
    assert stats.text.startswith(r"**C\#**")


async def test_rules_explain_their_words_and_deal(room):
    rules = await room.slash(room.ada, "rules")
    assert "**soft**" in rules.text
    assert "**Hint**" in rules.text
    assert rules.text.count("draw") == 1
    hand = await room.press(room.ada, rules, "Deal")
    assert len(hand.hands) == 2
    assert not hand.private
