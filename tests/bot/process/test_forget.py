import pytest

from tools.loopback.events import Member


async def test_beside_a_bot_on_sqlite_it_says_to_stop_the_bot(bot, low_hand, held):
    member, _ = await low_hand()
    status, output = await bot.cli("forget", "--user", str(member.id), "--yes")
    assert (status, await held(member)) == (1, 2)
    assert output.endswith("Stop it first.\n")


@pytest.mark.postgres_only
async def test_beside_a_bot_on_postgresql_old_buttons_are_answered_and_others_play_on(
    bot, discord, low_hand, held, query
):
    (ada, hand), (ben, _) = await low_hand(), await low_hand(server=2 << 22)
    table = await discord.slash(ada, "table", bet=10)
    await discord.click(cleo := Member("Cleo"), table, "Join")
    assert (await bot.cli("forget", "--user", str(cleo.id), "--yes"))[0] == 0
    assert "Cleo" not in (await discord.click(ada, table, "Deal")).screen.text
    assert (await bot.cli("forget", "--server", str(ada.server), "--yes"))[0] == 0
    assert "/blackjack" in (await discord.click(ada, hand, "Hit")).screen.text
    assert "/table" in (await discord.click(ada, table, "Leave")).screen.text
    assert (await held(ben), query("SELECT DISTINCT server FROM rounds")) == (2, [(ben.server,)])
