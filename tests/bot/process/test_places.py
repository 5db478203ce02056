"""What depends on where an interaction comes from, and on what the bot may do there."""

from dataclasses import replace

from tools.loopback.events import MANAGE_SERVER, Channel, Member


async def test_announcements_need_the_bots_permission_in_that_channel(bot, discord):
    admin = Member("Ada", permissions=MANAGE_SERVER)
    refusal = await discord.slash(admin, "manage announce", channel=Channel(77, app_permissions=0))
    assert "cannot post in <#77>" in refusal.screen.text
    assert (
        "will be posted" in (await discord.slash(admin, "manage announce", channel=Channel(77))).screen.text
    )


async def test_the_chart_is_uploaded_where_the_bot_may_attach_it(bot, discord):
    chart = await discord.slash(Member("Ada"), "chart", game="classic")
    assert chart.files["picture.png"].startswith(b"\x89PNG")
    in_words = await discord.slash(Member("Ada", app_permissions=0), "chart", game="classic")
    assert (in_words.files, "Hard totals" in in_words.screen.text) == ({}, True)


async def test_a_user_install_plays_anywhere_and_is_told_what_needs_the_bot(bot, discord):
    guest = Member("Ada", user_install=True, permissions=MANAGE_SERVER)
    for command in ("blackjack", "puzzle"):
        assert (await discord.slash(guest, command)).screen.hands
    for command in ("table", "settings", "manage announce"):
        assert "oauth2/authorize?client_id=" in (await discord.slash(guest, command)).screen.text


async def test_a_group_chat_is_a_place_of_its_own(bot, discord):
    alone = Member("Ada", server=None)
    await discord.slash(alone, "blackjack", bet=500)
    ada, ben = replace(alone, group_chat=555), Member("Ben", server=None, group_chat=555)
    assert (await discord.slash(ada, "balance")).screen.figure("Chips") == 1_000
    assert "No bets yet" in (await discord.slash(ben, "highscores", board="chips")).screen.text
    await discord.slash(ada, "blackjack", bet=10)
    assert "`1st` Ada" in (await discord.slash(ben, "highscores", board="chips")).screen.text
    assert (
        "No bets yet"
        in (await discord.slash(replace(ben, group_chat=556), "highscores", board="chips")).screen.text
    )
