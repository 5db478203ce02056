import re

import pytest

from bot.chat.live.table_clock import TableClock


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
    assert table.text.startswith("**Ada** to play\n-# 30 seconds a move.")
    assert f"Time is up <t:{int(room.env.now().timestamp()) + 30}:R>" in table.text
    early = await room.press(room.ben, table, "Stand")
    assert early.private
    assert "not your turn" in early.text
    for player in (room.ada, room.ben, room.cleo):
        await room.press(player, table, "Stand")
    for result in ("**won 100** · has 1,100", "**draw** · has 1,000", "**lost 100** · has 900"):
        assert result in table.text
    assert table.text.count("Join") == 1
    assert list(table.buttons) == ["Join", "Change bet", "Review", "Leave"]
    assert "**Press Join** to play again: Ada (100), Ben (100), Cleo (100)" in table.text
    assert "18 against a 10" in (await room.press(room.cleo, table, "Review")).text


async def test_a_timeout_edits_the_table_without_any_permission(room, table):
    room.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=None)
    await room.env.advance_time(32)
    assert table.text.splitlines()[3].endswith(" bet 100 · time ran out")
    assert "Once it is over, press Join" in (await room.press(room.ada, table, "Join")).text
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
    await room.env.advance_time(66)
    assert caplog.text.count("code 50001") == 1
    assert "**Cleo** to play" in (await room.press(room.cleo, table, "Stand")).text
    assert "lost 100" in (await room.press(room.cleo, table, "Stand")).text


async def test_no_turn_runs_out_while_the_gateway_is_down(room, table):
    room.dispatch("shard_disconnect", 0)
    await room.env.advance_time(60)
    room.dispatch("shard_resumed", 0)
    await room.env.advance_time(5)
    assert "**Ada** to play" in table.text


async def test_table_brings_the_table_back_to_the_bottom(room, table):
    moved = await room.slash(room.ben, "table", bet=10)
    assert table.buttons == {}
    assert "has moved" in table.text
    assert "**Playing on**: Ben (10)" in moved.text
    await room.env.advance_time(32)
    assert "**Ben** to play" in moved.text


async def test_an_idle_table_closes_and_keeps_its_result(room, table):
    await room.env.advance_time(3 * 32 + 302)
    assert "has closed" in table.text
    assert "won 100" in table.text
    assert list(table.buttons) == ["Review"]


async def test_a_reset_of_chips_shows_on_the_table(room, table):
    question = await room.slash(room.ada, "settings", reset="chips", player=room.ben)
    assert "chips of Ben" in question.text
    assert "cancels the whole round" in question.text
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


async def test_a_latecomer_joins_in_mid_round_for_the_bet_that_the_table_names(room, table):
    assert "New here? **Join** bets 100." in table.text
    await room.press(dee := room.member("Dee"), table, "Join")
    assert "**Waiting**: Dee (100)" in table.text
    for label in ("Hit", "Join"):
        told = await room.press(dee, table, label)
        assert (told.private, told.text.startswith("You are in the next round")) == (True, True)


async def test_an_early_deal_counts_down_in_words_and_then_deals(room, table, stack):
    for player in (room.ada, room.ben, room.cleo):
        await room.press(player, table, "Stand")
    await room.submit(room.ben, await room.ben.click(table.message, label="Change bet"), "half")
    await room.press(room.ben, table, "Deal")
    assert "The deal comes within 10 seconds" in table.text
    stack("KS QS", dealer="10H 9H")
    await room.env.advance_time(12)
    assert re.search(r"👉 \*\*Ben\*\*.* bet 500\n\*\*Sat out\*\*: Ada, Cleo\n", table.text)
    await room.press(room.ada, table, "Join")
    assert "**Sat out**: Cleo\n**Waiting**: Ada (100)" in table.text


async def test_seats_are_told_how_to_go_on_when_the_limits_pass_their_bet(room, stack):
    table = await room.slash(room.ada, "table", bet=10)
    await room.slash(room.ada, "settings", min_bet=50)
    assert "**Press Change bet** to play again: Ada\n" in table.text
    assert "Deal" not in table.buttons
    stack("KS QS", dealer="10H 9H")
    await room.press(room.ben, table, "Join", "Deal")
    assert "**Sat out**: Ada (bet outside the limits)\n" in table.text
    assert "Choose another with Change bet" in (await room.press(room.ada, table, "Join")).text


async def test_a_table_that_never_dealt_says_only_that_it_has_closed(room):
    table = await room.slash(room.ada, "table", invite=room.ben)
    await room.env.advance_time(302)
    assert table.text == "This table has closed. `/table` opens a new one."


async def test_another_shards_outage_does_not_stop_this_table(room, table):
    for event in ("shard_connect", "shard_disconnect"):
        room.dispatch(event, 1)
    await room.env.advance_time(32)
    assert "**Ben** to play" in table.text


async def test_a_database_outage_gives_the_turn_its_time_again(room, table):
    await room.env.advance_time(25)
    room.env.bot.games.database_failures += 1
    await room.env.advance_time(25)
    assert "**Ada** to play" in table.text
    await room.env.advance_time(10)
    assert "**Ben** to play" in table.text


async def test_a_slow_pass_is_not_taken_for_an_outage(room, table, monkeypatch):
    time_is_up = TableClock._end

    async def slowly(*arguments):
        await time_is_up(*arguments)
        await room.env.bot.pause(10)

    monkeypatch.setattr(TableClock, "_end", slowly)
    await room.env.advance_time(64)
    assert "**Cleo** to play" in table.text


async def test_a_quiet_click_costs_one_request(room, table):
    before = len(room.env.http_requests)
    await room.press(room.ada, table, "Stand")
    assert len(room.env.http_requests) == before + 1


async def test_a_bet_that_cannot_be_repeated_is_refused_in_private_and_the_seat_is_kept(room, stack):
    stack("KS 8S", "KD QD", dealer="10H 9H")
    table = await room.slash(room.ada, "table", bet=600)
    await room.press(room.ben, table, "Join", "Deal")
    for player in (room.ada, room.ben):
        await room.press(player, table, "Stand")
    assert "**Press Change bet** to play again: Ada\n-# A bet of 0 plays for fun.\n" in table.text
    assert "**Press Join** to play again: Ben (600)\n" in table.text
    told = await room.press(room.ada, table, "Join")
    assert (told.private, "Choose 10 to 400 with Change bet" in told.text) == (True, True)
    assert "to play\n" not in (await room.press(room.ben, table, "Join")).text
    await room.submit(room.ada, await room.ada.click(table.message, label="Change bet"), "50")
    stack("KS QS", "KD QD", dealer="10H 9H")
    assert "**Ada** to play" in (await room.press(room.ada, table, "Deal")).text


async def test_each_hand_has_one_line_and_a_balance_follows_the_last_hand_that_it_counts(room, stack):
    stack("8S 8D", "5C 6C", dealer="10H 7H", then="KS KD 9C")
    await room.slash(room.ada, "table", bet=100)
    table = await room.slash(room.ben, "table", bet=0)
    await room.press(room.ada, table, "Deal", "Split", "Stand")
    assert [line[:12] for line in table.text.splitlines() if "👉" in line] == ["👉 2nd hand ·"]
    await room.press(room.ada, table, "Stand")
    await room.press(room.ben, table, "Double")
    assert re.sub(" `.*?`", "", table.text).splitlines()[:4] == [
        "**Dealer** · 17",
        "**Ada** · 18 **won 100**",
        "2nd hand · 18 **won 100** · has 1,200",
        "**Ben** · 20 · doubled **won**",
    ]


async def test_with_chips_off_or_after_a_ban_the_table_names_only_what_is_there(room, table):
    await room.slash(room.ada, "settings", chips=False)
    for command in ("ban", "unban"):
        await room.slash(room.ada, f"manage {command}", player=room.cleo)
    for player in (room.ada, room.ben, room.cleo):
        await room.press(player, table, "Stand")
    assert "**Press Join** to play again: Ada, Ben\n" in table.text
    assert not re.search("Change bet|ban|newcomer", table.text)


async def test_a_table_whose_server_is_locked_holds_up_no_other(room, table, seen, stack, monkeypatch):
    await room.env.advance_time(3)
    stack("KS QS", dealer="10H 9H")
    other = seen(await room.ben.slash(room.server.create_text_channel("other"), "table"))
    await room.press(room.ben, other, "Deal")
    end = TableClock._end

    async def locked_out(clock, timed):
        await room.env.bot.pause(1_000 if timed.id == 1 else 0)
        await end(clock, timed)

    monkeypatch.setattr(TableClock, "_end", locked_out)
    await room.env.advance_time(35)
    assert "time ran out" in other.text
    assert "**Ada** to play" in table.text


async def test_someone_who_is_broke_is_told_that_0_keeps_them_in(room, stack):
    stack("KS 8S", dealer="10H 9H")
    table = await room.press(room.ada, await room.slash(room.ada, "table", bet=1_000), "Deal", "Stand")
    assert "A bet of 0 plays for fun." in table.text
    assert table.text.count("Join") <= 1
    form = await room.ada.click(table.message, label="Change bet")
    for told in (await room.submit(room.ada, form, "all"), await room.press(room.ada, table, "Join")):
        assert "choose 0 with Change bet or the `bet` option. `/daily` has more" in told.text
    await room.submit(room.ada, await room.ada.click(table.message, label="Change bet"), "0")
    assert "(1 of 6 seats): Ada" in table.text


async def test_a_surrender_says_what_was_lost(room, stack):
    stack("KS 6S", dealer="10H 9H")
    table = await room.press(room.ada, await room.slash(room.ada, "table", bet=34), "Deal", "Surrender")
    assert "**lost 17** · surrendered · has 983" in table.text
