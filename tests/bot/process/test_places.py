"""What depends on where an interaction comes from, and on what the bot may do there."""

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
    assert "direct message" in (await discord.slash(Member("Ada", app_permissions=0), "chart")).screen.text
