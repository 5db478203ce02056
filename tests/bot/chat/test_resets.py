import pytest
from msgspec import structs

from bot.settings import Settings

NEW_VALUES = {
    **{
        name: not value if isinstance(value, bool) else 20
        for name, value in structs.asdict(Settings()).items()
    },
    "decks": 8,
    "language": "de",
    "timezone": "Asia/Tokyo",
}


async def test_a_reset_waits_for_its_confirmation(room, stack):
    stack("AS KS", dealer="10H 9H")
    await room.slash(room.ben, "blackjack")
    assert "choose `reset`" in (await room.slash(room.ada, "settings", player=room.ben)).text
    for label, ranked in [("Cancel", True), ("Reset streaks", False)]:
        question = await room.slash(room.ada, "settings", reset="streaks")
        assert (await room.press(room.ada, question, label)).buttons == {}
        assert ("Ben" in (await room.slash(room.ada, "highscores")).text) == ranked


async def test_a_confirmation_expires(room, query):
    await room.slash(room.ben, "blackjack")
    question = await room.slash(room.ben, "forgetme")
    await room.env.advance_time(16 * 60)
    assert "expired" in (await room.press(room.ben, question, "Forget me")).text
    assert query("SELECT name FROM players") == [("Ben",)]


@pytest.mark.parametrize("board", ["chips", "streaks"])
async def test_any_setting_goes_with_any_reset_and_both_happen(room, query, board):
    await room.slash(room.ben, "daily")
    starting_chips = 1_000
    for name, value in NEW_VALUES.items():
        query("UPDATE players SET chips = 7, best = 7")
        question = await room.slash(room.ada, "settings", reset=board, **{name: value})
        assert "(changed)" in question.text
        assert "even if you cancel" in question.text
        assert (await room.press(room.ada, question, f"Reset {board}")).text == f"The {board} are reset."
        starting_chips = value if name == "starting_chips" else starting_chips
        assert query("SELECT chips, best FROM players") == [
            (starting_chips, 7) if board == "chips" else (7, 0)
        ]
    deeds = [deed for (deed,) in query("SELECT deed FROM admin_log ORDER BY id")]
    assert deeds == ["settings", f"reset_{board}"] * len(NEW_VALUES)


async def test_a_cancel_that_comes_after_the_confirmation_does_not_say_cancelled(room, query):
    question = await room.slash(room.ada, "settings", reset="chips")
    asked_by = int(question.buttons["Reset chips"].split(":")[2])
    query(
        "INSERT INTO receipts VALUES (?, 'confirmation', 1, 1e12)", asked_by
    )  # Its redraw is still to come.
    assert "carried out already" in (await room.press(room.ada, question, "Cancel")).text


async def test_a_bot_is_not_reset(room):
    robot = room.server.add_member(room.env.create_user("Robot", bot=True))
    assert "Bots do not play" in (await room.slash(room.ada, "settings", reset="chips", player=robot)).text
