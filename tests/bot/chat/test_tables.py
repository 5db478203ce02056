import pytest


@pytest.fixture
async def table(room, stack):
    stack("KS QS", "KD 9D", "KC 8C", dealer="10H 9H")
    table = await room.slash(room.ada, "table", bet=100)
    for friend in (room.ben, room.cleo):
        await room.press(friend, table, "Join")
    await room.env.advance_time(1)
    return await room.press(room.cleo, table, "Deal")


async def test_a_round_of_three(room, table):
    assert table.hands == ["10♥", "K♠ Q♠", "K♦ 9♦", "K♣ 8♣"]
    assert f"**Ada** to play. The turn ends <t:{int(room.env.now().timestamp()) + 30}:R>" in table.text
    early = await room.press(room.ben, table, "Stand")
    assert early.private
    assert "not your turn" in early.text
    for player in (room.ada, room.ben, room.cleo):
        await room.press(player, table, "Stand")
    for result in ("**Ada** · 20 · **won 100**", "**Ben** · 19 · **draw**", "**Cleo** · 18 · **lost 100**"):
        assert result in table.text
    assert "nobody yet" in table.text
    assert list(table.buttons) == ["Join", "Review"]
    assert "18 against a 10" in (await room.press(room.cleo, table, "Review")).text


async def test_a_timeout_edits_the_table_without_any_permission(room, table):
    room.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=None)
    await room.env.advance_time(31)
    assert table.text.count("Ada ran out of time") == 1
    assert "**Ben** to play" in table.text


async def test_after_a_restart_an_overdue_turn_gets_its_time_again(room, table):
    await room.env.bot.close()
    await room.env.advance_time(3_600)
    await room.restart(card_art=False)
    await room.env.advance_time(25)
    assert "**Ada** to play" in table.text
    await room.env.advance_time(10)
    assert "**Ben** to play" in table.text


async def test_the_table_plays_on_when_its_message_cannot_be_edited(room, table, caplog):
    await room.restart(card_art=False)
    room.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=None)
    await room.env.advance_time(65)
    assert caplog.text.count("code 50001") == 1
    assert "**Cleo** to play" in (await room.press(room.cleo, table, "Stand")).text
    assert "lost 100" in (await room.press(room.cleo, table, "Stand")).text


async def test_no_turn_runs_out_while_the_gateway_is_down(room, table):
    room.env.bot.dispatch("shard_disconnect", 0)
    await room.env.advance_time(60)
    room.env.bot.dispatch("shard_resumed", 0)
    await room.env.advance_time(5)
    assert "**Ada** to play" in table.text


async def test_table_brings_the_table_back_to_the_bottom(room, table):
    moved = await room.slash(room.ben, "table", bet=10)
    assert table.buttons == {}
    assert "has moved" in table.text
    assert "your bet was not used" in moved.text
    await room.env.advance_time(31)
    assert "**Ben** to play" in moved.text


async def test_an_idle_table_closes_and_keeps_its_result(room, table):
    await room.env.advance_time(3 * 31 + 301)
    assert "has closed" in table.text
    assert "won 100" in table.text
    assert list(table.buttons) == ["Review"]


async def test_a_reset_of_chips_shows_on_the_table(room, table):
    question = await room.slash(room.ada, "settings", reset="chips", player=room.ben)
    assert "chips of Ben" in question.text
    await room.press(room.ada, question, "Reset chips")
    assert "was cancelled" in table.text
    assert table.text.count("has 1,000") == 3


async def test_the_next_player_learns_of_their_turn_when_a_reply_is_lost(room, table):
    room.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await room.ada.click(table.message, label="Stand")
    assert "**Ben** to play" in table.text


async def test_one_broken_table_is_logged_once_and_stops_no_other(room, table, query, seen, caplog):
    other = seen(await room.ben.slash(room.server.create_text_channel("other"), "table"))
    query("""UPDATE rounds SET moves = '[["insure", null]]'""")
    await room.env.advance_time(302)
    assert "has closed" in other.text
    assert caplog.text.count("table 1 failed") == 1
