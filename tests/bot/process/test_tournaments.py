from tools.loopback.events import MANAGE_SERVER, Member
from tools.loopback.process import until


async def test_a_start_with_the_hosts_clock_ahead_ends_no_tournament(bot, discord, query):
    discord.ahead = -7_200
    admin = Member("Ada", permissions=MANAGE_SERVER)
    entry = await discord.click(admin, await discord.slash(admin, "manage tournament"), "Play")
    await discord.click(admin, entry, "Bet 10")
    other = Member("Ben", server=2 << 22, permissions=MANAGE_SERVER)
    await discord.slash(other, "manage tournament", minutes=5)
    await bot.stop()
    discord.ahead += 600
    await bot.start()
    await until(lambda: ("ended",) in query("SELECT state FROM tournaments"))
    assert query("SELECT state FROM tournaments ORDER BY server") == [("open",), ("ended",)]
