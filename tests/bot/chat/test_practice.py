import re
from collections import Counter

from bot.chat.messages.practice import NextInPractice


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
    assert list(screen.buttons) == ["Hit", "Stand", "Casino"]
    assert "1 right in a row" in (await room.press(room.ada, screen, "Hit")).text
    assert "Practice · Classic" in (await room.press(room.ada, screen, "Next")).text


async def test_insuring_is_one_habit_whatever_the_hand_and_can_be_practised(room, stack):
    for held in ("KS QS", "KS 9S"):
        stack(held, dealer="AH 7H")
        await room.press(room.ada, await room.slash(room.ada, "blackjack", bet=10), "Insure", "Stand")
    stats = await room.slash(room.ada, "stats")
    assert "**Insure** was chosen 2 times" in stats.text
    screen = await room.press(room.ada, stats, "Practice")
    assert list(screen.buttons) == ["Insure", "No insurance", "Classic"]
    assert "Right!" in (await room.press(room.ada, screen, "No insurance")).text


async def test_practice_is_classic_for_someone_who_has_never_bet_and_a_button_changes_the_game(room, stack):
    screen = await room.slash(room.ada, "practice")
    assert ("Practice · Classic" in screen.text, screen.rows[1]) == (True, ["Next", "Casino", "Classic"])
    assert (await room.press(room.ada, screen, "Casino")).message.id == screen.message.id
    assert "Casino" not in screen.buttons, "A double tap must not switch back."
    assert "Practice · Casino" in (await room.press(room.ada, screen, "Hit", "Next")).text
    assert "Practice · Classic" in (await room.slash(room.ada, "practice")).text
    stack("AS KS", dealer="10H 9H")
    await room.slash(room.ada, "blackjack", bet=10)
    assert "Practice · Casino" in (await room.slash(room.ada, "practice")).text


async def test_hitting_20_is_not_too_dull_to_ask(room, stack):
    for _ in range(2):
        stack("KS QS", dealer="10H 9H", then="5C")
        await room.press(room.ada, await room.slash(room.ada, "blackjack"), "Hit")
    stats = await room.slash(room.ada, "stats")
    assert "Costliest habit\nClassic · 20 against a 10" in stats.text
    for asked in (await room.slash(room.ada, "practice"), await room.press(room.ada, stats, "Practice")):
        assert all(words in asked.text for words in ("Dealer · 10", "Your hand · 20", "1 missed hand"))


async def test_small_print_is_shown_only_at_first(room):
    screen, shown = await room.press(room.ada, await room.slash(room.ada, "practice"), "Casino"), Counter()
    for _ in range(12):
        shown.update(re.findall("-# .*", screen.text))
        # Doubling is seldom right, and nor is standing.
        await room.press(room.ada, screen, "Double" if "Double" in screen.buttons else "Stand")
        shown.update(re.findall("-# A hand is learnt.*", screen.text))
        await room.press(room.ada, screen, "Next")
    assert set(shown.values()) == {1}
    assert all(any(words in line for line in shown) for words in ("6 decks", "**Double**", "is learnt"))
    assert "decks" in (await room.press(room.ada, await room.slash(room.ada, "practice"), "Casino")).text


async def test_nothing_is_asked_of_someone_on_a_break(room, stack, query):
    stack("KS 6S", dealer="7H QH")
    await room.press(room.ada, await room.slash(room.ada, "blackjack"), "Stand")
    stats, open_question = await room.slash(room.ada, "stats"), await room.slash(room.ada, "practice")
    answered = await room.press(room.ada, await room.slash(room.ada, "practice"), "Hit")
    query("UPDATE players SET break_until = 1e12")
    assert "on a break" in (await room.slash(room.ada, "practice")).text
    for screen, label in [
        (stats, "Practice"),
        (open_question, "Hit"),
        (answered, "Next"),
        (answered, "Casino"),
    ]:
        assert "on a break" in (await room.press(room.ada, screen, label)).text


def test_a_next_button_that_names_no_game_still_works():
    assert NextInPractice.read("bj1:practice_next") == NextInPractice("casino")
