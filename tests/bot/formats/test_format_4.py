"""What format 4 stores, and the buttons posted with it. Every later release must play on from them."""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from tools.loopback.events import MANAGE_SERVER, Member, blank_message, interaction
from tools.loopback.process import Bot
from tools.loopback.server import Discord

HERE = Path(__file__).parent
ADA = Member("Ada", id=1, permissions=MANAGE_SERVER)
BEN, CLEO, DEE, EVE = (
    Member(name, id=number) for number, name in enumerate(["Ben", "Cleo", "Dee", "Eve"], 2)
)
DUMPED_AT = 3_472_430_411  # By Discord's clock. It is in 2080, so that the host's is never later.


@pytest.mark.process
async def test_its_sunday_plays_on_from_its_posted_buttons(tmp_path):
    posted = json.loads((HERE / "format_4_buttons.json").read_text(encoding="utf-8"))
    with closing(sqlite3.connect(tmp_path / "blackjack.db")) as db:
        db.executescript((HERE / "format_4.sql").read_text(encoding="utf-8"))

    async with Discord().serving() as discord:
        discord.ahead = DUMPED_AT - time.time()

        async def press(member, message, label):
            click = {"custom_id": posted[message][label], "component_type": 2}
            clicked = blank_message(str(member.server + 1))
            return (await discord.send(interaction(member, click, clicked, ahead=discord.ahead))).screen

        async def ask(member, command, **options):
            return (await discord.slash(member, command, **options)).screen.text

        async with Bot(discord, tmp_path).running() as bot:
            table = (await press(ADA, "table", "Stand")).text
            assert "👉 **Ben** 👑" in table and "Score: Ada 1 · Ben 0" in table
            hand = await press(ADA, "classic", "Stand")
            assert hand.hands == ["2♠ K♥ 7♣", "5♥ 10♠"] and "New badge: **3 days played**" in hand.text
            assert "`1st` Cleo · **2**" in (await press(ADA, "lobby", "High scores")).text
            assert "on a break, which ends <t:3473035209:R>" in (await press(DEE, "lobby", "Deal")).text
            assert "No chips are due yet" in (await press(EVE, "lobby", "Daily chips")).text

            assert "Lost 100 · Stack 900" in (await press(BEN, "tournament", "Play")).text
            assert "Lost 5 · Stack 995" in (await press(CLEO, "entry", "Surrender")).text

            assert "Last 12 hands: **−6**" in (await press(ADA, "stats", "Luck")).text
            assert "🏅 10 hands played\n🏅 3 days played" in (await press(ADA, "stats", "Badges")).text
            assert "Your hand · 10" in (await press(ADA, "stats", "Practice")).text
            assert "all that the bot stores about you" in (await press(BEN, "privacy", "My data")).text

            overview = (await press(ADA, "overview", "Stop the weekly tournament")).text
            assert "**Weekly post**: <#4194305>" in overview and "**Weekly tournament**: off" in overview
            assert "**Ada** set the game up in <#4194305>" in await ask(ADA, "manage log")
            assert "ok    ledger" in (await bot.cli("doctor"))[1]
