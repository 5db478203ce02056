import re

import pytest


async def test_change_bet_deals_once_even_after_a_restart(room, stack):
    stack("KS QS", dealer="10H 9H")
    hand = await room.press(room.ada, await room.slash(room.ada, "blackjack", bet=100), "Stand")
    unclear, first, second = [await room.ada.click(hand.message, label="Change bet") for _ in range(3)]
    await room.restart(card_art=False)
    refusal = await room.submit(room.ada, unclear, "1.500")
    assert refusal.private
    assert "`2.5k`" in refusal.text
    stack("KS QS", dealer="10H 9H")
    await room.submit(room.ada, first, "25%")
    assert "Bet 275 · Chips 825" in hand.text
    await room.submit(room.ada, second, "all")
    assert "nothing was staked" in hand.text
    assert hand.figure("Chips") == 825


async def test_the_bet_option_suggests_what_can_be_bet(room, stack):
    async def suggested(typed):
        choices = await room.ada.autocomplete(room.channel, "blackjack", "bet", typed)
        return [choice["value"] for choice in choices]

    assert await suggested("") == [10, 500, 1_000]
    stack("KS QS", dealer="10H 9H")
    await room.press(room.ada, await room.slash(room.ada, "blackjack", bet=40), "Stand")
    assert await suggested("25") == [25, 40, 10, 520, 1_040]
    for typed in (0, 5, 5_000):
        assert (await suggested(str(typed)))[0] == typed


async def test_the_balance_lists_the_last_ten_changes(room, stack):
    assert (await room.slash(room.ada, "balance")).text.splitlines() == [
        "### Chips 1,000",
        "`/daily` has more for you now.",
        "To play for chips, give `/blackjack` a `bet`.",
    ]
    for _ in range(6):
        stack("AS KS", dealer="10H 9H")
        await room.slash(room.ada, "blackjack", bet=10)
    balance = await room.slash(room.ada, "balance")
    assert balance.private
    assert balance.text.splitlines()[4:6] == ["**+25** · paid out · Hand #6", "**−10** · bet · Hand #6"]
    assert len(balance.text.splitlines()) == 14


async def test_losing_the_last_chip_is_no_dead_end(room, stack):
    for bet, says in [(1_000, "`/daily` has more for you"), (500, r"`/daily` has more <t:\d+:R>")]:
        stack("KS 8S", dealer="10H 9H")
        hand = await room.press(room.ada, await room.slash(room.ada, "blackjack", bet=bet), "Stand")
        assert re.search(says, hand.text)
        assert re.search(says, (await room.press(room.ada, hand, "Play again")).text)
        await room.slash(room.ada, "daily")


STAKING = {"Double", "Split", "Insure", "Play again", "Join"}


async def tap_twice(room, seen, label):
    """Presses a button, and checks that a second tap in the same place would stake nothing."""
    ((row, place),) = [
        (row, place)
        for row, buttons in enumerate(seen.button_grid)
        for place, button in enumerate(buttons)
        if button["label"] == label and not button.get("disabled")
    ]
    await room.press(room.ada, seen, label)
    for button in [
        button for buttons in seen.button_grid[row : row + 1] for button in buttons[place : place + 1]
    ]:
        assert button.get("disabled") or button["label"] not in STAKING, f"{label}, then {button['label']}"


@pytest.mark.parametrize("at_a_table", [False, True])
async def test_a_second_tap_never_lands_on_a_stake(room, stack, at_a_table):
    stack("8S 8H", dealer="AH 7H", then="8D 3C 8C 2C 2D 3D KS KD KH KC")
    for _ in range(3):
        stack("AS KS", dealer="10H 9H")
    stack("8S 8H", dealer="10H 7H")
    seen = await room.slash(room.ada, "table" if at_a_table else "blackjack", bet=10)
    again = "Join" if at_a_table else "Play again"
    taps = ["Insure", *["Split"] * 3, *["Double"] * 4, *[again] * 4]
    for label in ["Deal", *taps] if at_a_table else taps:
        await tap_twice(room, seen, label)


async def test_daily_and_rules(room):
    first, second = [await room.slash(room.ada, "daily") for _ in range(2)]
    assert first.figure("Chips") == second.figure("Chips") == 1_500
    assert "No chips are due yet" in second.text
    assert re.search(r"next are due <t:\d+:R>", second.text)
    assert "Double" in (await room.slash(room.ben, "rules")).text
    await room.slash(room.ada, "settings", chips=False, naturals=True)
    rules = (await room.slash(room.ben, "rules")).text
    assert "Double" not in rules
    assert "beats any other 21" in rules
