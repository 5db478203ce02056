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
