import re


async def stand(room, stack, held, dealer="7H QH", **bet):
    stack(held, dealer=dealer)
    await room.press(room.ada, await room.slash(room.ada, "blackjack", **bet), "Stand")


async def test_stats_judge_both_games_and_name_the_costliest_habit(room, stack):
    await stand(room, stack, "KS 6S", bet=10)
    await stand(room, stack, "9S 7S", bet=30)
    await stand(room, stack, "KS 6S")
    stats = await room.slash(room.ben, "stats", player=room.ada)
    assert (
        "**Net chips −40**\n**2 hands**: 0 wins, 0 draws, 2 losses\n**Best moves 0%** of the last 2"
        in stats.text
    )
    assert "**Best moves 0%** of the last 1" in stats.text
    assert stats.text.endswith(
        "Casino · 16 against a 7\n**Stand** was chosen 2 times, but the right move is **Hit**."
    )


async def test_a_small_habit_comes_before_one_large_slip(room, stack):
    await stand(room, stack, "5S 6S")
    assert "Costliest mistake\nClassic · 11 against a 7" in (await room.slash(room.ada, "stats")).text
    for held in ("KS 3S", "9S 4S"):
        await stand(room, stack, held, dealer="8H QH")
    stats = await room.slash(room.ada, "stats")
    assert "Costliest habit\nClassic · 13 against an 8" in stats.text
    assert "classic game" in (await room.press(room.ada, stats, "Chart")).text
    for member in (room.ada, room.ben):
        asked = await room.press(member, stats, "Practice")
        assert asked.private
        assert all(words in asked.text for words in ("Dealer · 8", "Your hand · 13", "Practice · Classic"))


async def test_a_habit_says_when_the_right_move_is_the_charts_second_choice(room, stack):
    stack("AS 2S", dealer="2H QH", then="4S")
    await room.press(room.ada, await room.slash(room.ada, "blackjack", bet=10), "Hit", "Stand")
    assert "first choice" not in (await room.slash(room.ada, "stats")).text
    stack("2S 3S", dealer="6H QH", then="6S")
    await room.press(room.ada, await room.slash(room.ada, "blackjack", bet=10), "Hit", "Stand")
    assert (
        "right move is **Hit**.\n-# The chart's first choice is Double"
        in (await room.slash(room.ada, "stats")).text
    )


async def test_stats_show_a_name_as_typed_and_a_balance_before_any_bet(room):
    await room.slash(player := room.member("C#"), "daily")
    stats = await room.slash(player, "stats")
    assert stats.figure("Chips") == 1_500
    assert stats.text.startswith(r"**C\#**")


async def test_a_round_that_was_split_is_one_hand_everywhere(room, stack):
    for draws in ("KC KD", "AC AD", "AC KD"):  # Against 18: two draws, two wins, and one of each.
        stack("8S 8D", dealer="8H QH", then=draws)
        await room.press(room.ada, await room.slash(room.ada, "blackjack", bet=10), "Split", "Stand", "Stand")
    stats = await room.slash(room.ada, "stats")
    assert "**Net chips +30**\n**3 hands**: 2 wins, 1 draw, 0 losses" in stats.text
    assert "Last 3 hands: **+30** in chips" in (await room.press(room.ada, stats, "Luck")).text


async def test_stats_are_true_of_someone_who_has_played_only_in_a_tournament(room, stack):
    entry = await room.press(room.ben, await room.slash(room.ada, "manage tournament"), "Play")
    stack("KS QS", dealer="10H 9H")
    await room.press(room.ben, entry, "Bet 100", "Stand")
    stats = await room.slash(room.cleo, "stats", player=room.ben)
    assert stats.text.startswith("Stats for **Ben**\nNo hands yet. Tournament hands")
    assert not re.search(r"\d", stats.text), "An open tournament's hands are private."
    assert "Luck" not in stats.buttons
    assert "has not finished a hand" in (await room.slash(room.cleo, "stats")).text


async def test_stats_count_badges_and_matches_and_lead_to_that_players_badges(room, stack, query):
    stack("AS KS", dealer="10H 9H")
    await room.slash(room.ada, "blackjack")
    assert "\n1 badge\n" in (await room.slash(room.ben, "stats", player=room.ada)).text
    query("UPDATE players SET feats = ?", '{"blackjacks": 1, "matches_won": 3}')
    stats = await room.slash(room.ben, "stats", player=room.ada)
    assert "\n2 badges · 3 matches won\n" in stats.text
    assert stats.rows == [["Luck", "Badges"]]
    assert (await room.press(room.ben, stats, "Badges")).text.startswith("**Ada** has 2 badges.")
