"""What format 2 stores, and the buttons posted with it. Every later release must play on from them."""

import time

import pytest

from tests.released import load_dump, posted_buttons
from tools.loopback.events import Member
from tools.loopback.process import Bot, until
from tools.loopback.server import Discord

NAMES = ["Ada", "Ben", "Cleo", "Dee", "Eve"]
ADA, BEN, CLEO, DEE, EVE = (Member(name, id=number) for number, name in enumerate(NAMES, 1))
DUMPED_AT = 3_471_508_900  # By Discord's clock. It is in 2080, so that the host's is never later.


@pytest.mark.process
async def test_its_game_plays_on_from_its_posted_buttons(tmp_path):
    load_dump(2, tmp_path / "blackjack.db")

    async with Discord().serving() as discord, Bot(discord, tmp_path).running() as bot:
        discord.ahead = DUMPED_AT - time.time()
        press = posted_buttons(2, discord)

        async def ask(member, command, **options):
            return (await discord.slash(member, command, **options)).screen.text

        assert (await press(ADA, "classic", "Stand")).screen.hands[1] == "8♠ 8♥"
        assert "**+200** · paid out · Hand #6\n**−100** · bet · Hand #6\n**+250**" in await ask(
            BEN, "balance"
        )
        assert "**Net chips +100**" in await ask(BEN, "stats")
        form = await press(BEN, "casino", "Change bet")
        await discord.submit(BEN, form, "half")
        assert "**−675** · bet" in await ask(BEN, "balance")

        assert "2/5\n❌❌❌✅✅\n🔥 1 day" in (await press(ADA, "solved", "Share")).screen.text
        assert "best move" in (await press(ADA, "solved", "Practice")).screen.text
        assert (await press(BEN, "answered", "Next")).screen.hands == ["2♥", "2♣ 8♠ 5♥"]
        assert "❌✅⬜⬜⬜" in (await press(BEN, "question", "Stand")).screen.text
        assert "Right!" in (await press(BEN, "practice", "Stand")).screen.text
        assert "`1st` Ada · **2**\n`2nd` Ben · **1**" in (await press(BEN, "board", "Puzzle")).screen.text
        assert "banned" in (await press(EVE, "rules", "Deal")).screen.text

        table = await press(CLEO, "table", "Stand")
        assert "**Waiting**: Dee (50)" in table.screen.text
        await discord.click(ADA, table, "Stand")
        assert "does not know that button" in (await press(CLEO, "table", "Join")).screen.text
        assert "**Dee**" in (await discord.click(CLEO, table, "Join")).screen.text

        discord.ahead += 7 * 86_400
        assert "Last week's top streak: **Ada**" in await ask(DEE, "highscores", board="week")
        await until(lambda: discord.posts)
        assert discord.posts[0]["channel_id"] == "77"
        assert "ok    ledger" in (await bot.cli("doctor"))[1]
