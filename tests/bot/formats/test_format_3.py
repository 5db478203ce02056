"""What format 3 stores, and the buttons posted with it. Every later release must play on from them."""

import time

import pytest

from tests.released import load_dump, posted_buttons
from tools.loopback.events import MANAGE_SERVER, Member
from tools.loopback.process import Bot, until
from tools.loopback.screen import Screen
from tools.loopback.server import Discord

ADA = Member("Ada", id=1, permissions=MANAGE_SERVER)
BEN, CLEO, DEE, EVE = (
    Member(name, id=number) for number, name in enumerate(["Ben", "Cleo", "Dee", "Eve"], 2)
)
DUMPED_AT = 3_471_508_915  # By Discord's clock. It is in 2080, so that the host's is never later.


@pytest.mark.process
async def test_its_game_night_plays_on_from_its_posted_buttons(tmp_path):
    load_dump(3, tmp_path / "blackjack.db")

    async with Discord().serving() as discord:
        discord.ahead = DUMPED_AT - time.time()
        press = posted_buttons(3, discord)

        async def ask(member, command, **options):
            return (await discord.slash(member, command, **options)).screen.text

        async with Bot(discord, tmp_path).running() as bot:
            assert (await press(ADA, "classic", "Stand")).screen.hands == ["9♦ 6♣ 5♣", "5♦ 6♦"]
            assert "Kathmandu" in await ask(ADA, "settings")
            assert "question 2 of 5\n✅⬜" in (await press(BEN, "puzzle", "Next")).screen.text
            assert "Right!" in (await press(CLEO, "practice", "Hit")).screen.text
            assert "Soft 18: stand against 2 to 8" in (await press(CLEO, "chart", "As text")).screen.text
            assert "Dee (40), Cleo (40)" in (await press(CLEO, "table", "Join")).screen.text

            assert "banned" in (await press(EVE, "tournament", "Play")).screen.text
            assert "Stack 950" in (await press(BEN, "open entry", "Surrender")).screen.text
            assert len((await press(CLEO, "entry", "Bet 10")).screen.hands) == 2
            await press(ADA, "admin", "End now")
            await until(lambda: discord.posts)
            result = Screen(discord.posts[0]["components"]).text
            assert "`1st` Cleo" in result and "`2nd` Ben · **950**" in result
            prizes = "**+300** · won in a tournament\n**+100** · won in a tournament"
            assert prizes in await ask(CLEO, "balance")
            assert "**Ada** changed the chips of **Ben** by +250" in await ask(ADA, "manage log")
            assert "ok    ledger" in (await bot.cli("doctor"))[1]
