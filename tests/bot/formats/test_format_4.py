"""What format 4 stores, and the buttons posted with it. Every later release must play on from them."""

import time

import pytest

from tests.released import load_dump, posted_buttons
from tools.loopback.events import MANAGE_SERVER, Member
from tools.loopback.process import Bot
from tools.loopback.server import Discord

ADA = Member("Ada", id=1, permissions=MANAGE_SERVER)
BEN, CLEO, DEE, EVE = (
    Member(name, id=number) for number, name in enumerate(["Ben", "Cleo", "Dee", "Eve"], 2)
)
DUMPED_AT = 3_472_430_411  # By Discord's clock. It is in 2080, so that the host's is never later.


@pytest.mark.process
async def test_its_sunday_plays_on_from_its_posted_buttons(tmp_path):
    load_dump(4, tmp_path / "blackjack.db")

    async with Discord().serving() as discord:
        discord.ahead = DUMPED_AT - time.time()
        press = posted_buttons(4, discord)

        async def ask(member, command, **options):
            return (await discord.slash(member, command, **options)).screen.text

        async with Bot(discord, tmp_path).running() as bot:
            table = (await press(ADA, "table", "Stand")).screen.text
            assert "👉 **Ben** 👑" in table and "Score: Ada 1 · Ben 0" in table
            hand = (await press(ADA, "classic", "Stand")).screen
            assert hand.hands == ["2♠ K♥ 7♣", "5♥ 10♠"] and "New badge: **3 days played**" in hand.text
            assert "`1st` Cleo · **2**" in (await press(ADA, "lobby", "High scores")).screen.text
            assert (
                "on a break, which ends <t:3473035209:R>" in (await press(DEE, "lobby", "Deal")).screen.text
            )
            assert "No chips are due yet" in (await press(EVE, "lobby", "Daily chips")).screen.text

            assert "Lost 100 · Stack 900" in (await press(BEN, "tournament", "Play")).screen.text
            assert "Lost 5 · Stack 995" in (await press(CLEO, "entry", "Surrender")).screen.text

            assert "Last 12 hands: **−6**" in (await press(ADA, "stats", "Luck")).screen.text
            assert "🏅 10 hands played\n🏅 3 days played" in (await press(ADA, "stats", "Badges")).screen.text
            assert "Your hand · 10" in (await press(ADA, "stats", "Practice")).screen.text
            assert "all that the bot stores about you" in (await press(BEN, "privacy", "My data")).screen.text

            overview = (await press(ADA, "overview", "Stop the weekly tournament")).screen.text
            assert "**Weekly post**: <#4194305>" in overview and "**Weekly tournament**: off" in overview
            assert "**Ada** set the game up in <#4194305>" in await ask(ADA, "manage log")
            assert "ok    ledger" in (await bot.cli("doctor"))[1]
